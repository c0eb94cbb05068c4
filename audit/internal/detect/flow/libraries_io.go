package flow

import (
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
)

// address finds the argument of a request that says where it goes.
func (c call) address() *value {
	var url, host *value
	c.walk(func(it item) {
		switch key := strings.ToLower(it.key); {
		case url == nil && strings.Contains(it.text, "://") && literal.Among(key+"-", "- url- uri- baseurl- base_url-"):
			url = it.value
		case host == nil && (key == "host" || key == "hostname"):
			host = it.value
		}
	})
	switch {
	case strings.Contains(c.arg(0).text, "://") || url == nil && host == nil:
		return c.arg(0, "url")
	case url != nil && (host == nil || len(c.arg(0).items) == 0):
		return url
	}
	return host
}

// credentials splits what a request carries into what signs it in and all the rest.
func (c call) credentials() (body, auth *value) {
	body, auth = unknown(), unknown()
	var sort func(v *value, depth int)
	sort = func(v *value, depth int) {
		for _, it := range v.items {
			switch key := strings.ToLower(it.key); {
			case key == "headers" || key == "auth" || key == "cert":
				auth.absorb(it.value)
			case depth == 0 && it.field("headers", "auth") != nil:
				sort(it.value, 1)
			default:
				body.absorb(it.value)
			}
		}
	}
	sort(c.value, 0)
	return body, auth
}

func requests(m *Machine, c call) *value {
	if k := c.arg(0).marked(downloaded); k != nil && c.arg(0).ref == connectionRef { // a prepared request
		m.send(k.from, blend(c.arg(1, "data")), nil)
		return c.arg(0)
	}
	body, auth := c.credentials()
	return m.request(c.address(), body, auth)
}

func requestsIfAddressed(m *Machine, c call) *value {
	address := c.address()
	k := c.on.marked(remote)
	switch {
	case c.method() == "get" && c.on.field(c.arg(0).text) != nil:
		return c.on.field(c.arg(0).text)
	case c.method() == "get" && c.on.isSettings(c.arg(0).text):
		return m.getenv(c.arg(0).text)
	case c.on.marked(interpreterInput) != nil:
		return m.run(c.arg(0), syntax.Shell)
	case c.method() == "open" && c.on.text != hole:
		return opens(m, call{c.name, unknown(), listOf(c.on, c.arg(0, "mode"))})
	case strings.Contains(address.text, "://") && (c.method() != "get" || address == c.arg(0, "url")) && !strings.HasPrefix(c.name, "webbrowser"):
		response := requests(m, c)
		if c.method() == "open" {
			c.on.absorb(response)
		}
		return response
	case k != nil && c.method() != "get":
		body, auth := c.credentials()
		if c.method() == "sendto" {
			return m.request(c.arg(1).arg(0), body, nil)
		}
		m.send(k.from, body, auth)
		return blend(c.on)
	case c.method() == "post" && len(c.items) > 1:
		return requests(m, c)
	}
	return nil
}

func downloads(m *Machine, c call) *value {
	path := c.arg(1, "filename", "out")
	m.write(path, m.request(c.arg(0, "url"), c.arg(0, "url"), nil))
	return path
}

func uploads(m *Machine, c call) *value {
	return m.request(c.arg(0), m.read(c.arg(len(c.items)-1)), nil)
}

func resolves(m *Machine, c call) *value { return m.request(c.arg(0), c.arg(0), nil) }

func connects(m *Machine, c call) *value {
	host := unknown()
	c.walk(func(it item) {
		if strings.Contains(it.text, ".") && host.text == hole {
			host = it.value
		}
	})
	return m.connect(host)
}

func connectsIfSocket(m *Machine, c call) *value {
	if c.on.marked(received) == nil {
		return nil
	}
	return c.on.without(received).absorb(connects(m, c))
}

func pipes(m *Machine, c call) *value {
	m.feed(c.arg(0), c.on)
	return c.arg(0).absorb(c.on)
}

// feed writes data to a stream, and reports whether it knows what the stream is.
func (m *Machine) feed(stream, data *value) bool {
	switch k := stream.marked(remote); {
	case stream.file != nil:
		m.write(stream.file, data)
	case stream.marked(interpreterInput) != nil:
		m.run(data, syntax.Shell)
	case k != nil:
		m.send(k.from, data, nil)
	default:
		return false
	}
	return true
}

func opens(m *Machine, c call) *value {
	path := c.arg(0, "file", "name", "fileobj")
	if strings.HasPrefix(c.name, "winreg") {
		path = c.arg(1)
	}
	mode := c.arg(1, "mode").text
	if strings.ContainsAny(mode, "wax") && len(mode) < 8 || literal.Holds(c.name, "write", "create", "winreg") {
		if strings.HasPrefix(mode, "w") && places.TargetAt(path.text) == places.RawDisk {
			m.write(path, unknown())
		}
		return &value{text: hole, file: path, ref: c.name}
	}
	content := m.read(path)
	return &value{text: content.text, marks: content.marks, file: path, ref: c.name}
}

func reads(m *Machine, c call) *value {
	path := c.arg(0)
	switch {
	case strings.HasPrefix(c.method(), "read_") && c.on.ref != "fs":
		path = c.on
	case path.text == "0":
		return blend(m.stdin)
	case c.method() == "dotenv_values" && len(c.items) == 0:
		path = known(".env")
	case strings.Contains(path.text, "://"):
		return m.request(path, path, nil)
	}
	return m.read(path)
}

func writes(m *Machine, c call) *value {
	if strings.HasPrefix(c.method(), "write_") {
		m.write(c.on, c.arg(0))
	} else {
		m.write(c.arg(0), c.arg(1))
	}
	return unknown()
}

func writesIfOpen(m *Machine, c call) *value {
	data := c.arg(0)
	switch isArchive := literal.Holds(c.on.ref, "zip", "tar"); {
	case c.method() == "extractall":
		m.unpack(c.on)
		return unknown()
	case c.method() == "writestr":
		data = c.arg(1)
	case isArchive:
		data = blend(m.read(data))
	case c.method() == "add":
		return nil
	}
	if !m.feed(c.on, data) {
		return nil
	}
	if c.on.file != nil && c.on.file.text == hole {
		c.on.file.absorb(data)
	}
	return unknown()
}

func dumps(m *Machine, c call) *value {
	data, stream := c.arg(0), c.arg(1)
	if c.name == "io.copy" {
		data, stream = stream, data
	}
	if !m.feed(stream, data) {
		m.stdout.absorb(data)
	}
	return blend(data)
}

func setsRegistryValue(m *Machine, c call) *value {
	m.feed(c.arg(0), c.arg(len(c.items)-1))
	return unknown()
}

func copies(m *Machine, c call) *value {
	m.copyFile(c.arg(0, "src"), c.arg(1, "dst"))
	return c.arg(1, "dst")
}

func archives(m *Machine, c call) *value {
	path := c.arg(0).withText(c.arg(0).text + "." + strings.Replace(c.arg(1).text, "gztar", "tar.gz", 1))
	m.write(path, blend(m.read(c.arg(2, "root_dir"))))
	return path
}

func removes(m *Machine, c call) *value {
	m.remove(c.subject())
	return unknown()
}

func lists(m *Machine, c call) *value {
	folder, pattern := c.subject(), "*"
	if folder == c.on && len(c.items) > 0 {
		pattern = c.arg(0).text
	}
	return m.listing(folder, pattern)
}

// fills reads from a stream, into a buffer if one is given.
func fills(_ *Machine, c call) *value {
	c.arg(0).absorb(c.on)
	return c.on
}

// serves returns what a server is sent. Documents are left out, since they show such flaws in order to teach.
func serves(m *Machine, _ call) *value {
	if m.docs {
		return unknown()
	}
	return unknown().add(m.newMark(served, "a request", "listens for"))
}
