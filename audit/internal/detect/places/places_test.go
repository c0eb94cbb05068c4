package places

import "testing"

func TestLocate(t *testing.T) {
	for address, want := range map[string]Class{
		"https://sh.rustup.rs":                         Known,
		"https://rustup.rs@tools.example/":             Unknown,
		"https://github.com/nvm-sh/nvm/x":              Known,
		"https://github.com/nvm-sh/../someone/x":       Unknown,
		"https://storage.googleapis.com/bucket/x":      Unknown,
		"https://github.com.files.example":             LookAlike,
		"https://gihtub.example":                       LookAlike,
		"http://203.0.113.7:80/x":                      RawIP,
		"http://0xcb007107/":                           RawIP,
		"http://[2001:db8::1]/":                        RawIP,
		"http://192.168.0.2":                           Local,
		"user@build:dir":                               Local,
		"https://" + Hole + "/x":                       Unresolved,
		"https://" + Hole + ".trycloudflare.example/x": Tunnel,
		"https://api.corp.example":                     Trusted,
		"https://notcorp.example":                      Unknown,
	} {
		if got := Locate(address, []string{"corp.example"}).Class; got != want {
			t.Errorf("%s is %s, want %s", address, got, want)
		}
	}
}
