// Package source finds and opens what audit and install are pointed at: a folder, a file, a
// git repository, or everything that the hosts would load.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Spec says where something is.
type Spec struct {
	Location  string // a path on this machine, or a git URL, which may hold a credential
	Git       bool
	Ref       string // a branch, tag or commit; the default branch if empty
	Subfolder string
}

var (
	scpLike   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w.-]*@\w[\w.-]*:`) })
	shorthand = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:github:|github\.com/)?([A-Za-z0-9][A-Za-z0-9-]*)/(\w[\w.-]*?)(?:\.git)?(?:/([^@#]*))?(?:[@#](.+))?$`)
	})
)

// Parse reads a command-line argument. ref and subfolder come from flags, and override the argument's.
// A path that exists always wins over owner/repo.
func Parse(arg, ref, subfolder string) (Spec, error) {
	spec, err := parse(arg)
	if err != nil {
		return Spec{}, err
	}
	spec.Ref, spec.Subfolder = cmp.Or(ref, spec.Ref), cmp.Or(filepath.ToSlash(subfolder), spec.Subfolder)
	if !spec.Git && (spec.Ref != "" || isBareRepository(spec.Location)) {
		absolute, err := filepath.Abs(spec.Location)
		if err != nil {
			return Spec{}, err
		}
		location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}
		spec.Location, spec.Git = location.String(), true
	}
	return spec, nil
}

// isBareRepository reports whether a folder has its content in commits alone. Markdown or a
// dot-file makes it a folder like any other, so that no skill or plugin can hide there.
func isBareRepository(dir string) bool {
	if !exists(filepath.Join(dir, "HEAD")) || !exists(filepath.Join(dir, "objects")) || filepath.Ext(filepath.Clean(dir)) != ".git" {
		return false
	}
	return filepath.WalkDir(dir, func(_ string, file fs.DirEntry, err error) error {
		if err == nil && (strings.EqualFold(filepath.Ext(file.Name()), ".md") || strings.HasPrefix(file.Name(), ".")) {
			return fs.ErrExist
		}
		return err
	}) == nil
}

func parse(arg string) (Spec, error) {
	if IsURL(arg) {
		return parseURL(strings.TrimPrefix(arg, "git+")) // as npm and pip write it
	}
	_, err := os.Stat(arg)
	if !errors.Is(err, fs.ErrNotExist) {
		return Spec{Location: arg}, err
	}
	// A mistyped path must not turn into a download from whoever owns that name.
	match := shorthand().FindStringSubmatch(arg)
	explicit := strings.HasPrefix(arg, "github:") || strings.HasPrefix(arg, "github.com/")
	if match == nil || !explicit && (exists(match[1]) || isDownload(arg) || strings.HasSuffix(arg, ".md")) {
		return Spec{}, fmt.Errorf("%s: no such file or folder; a repository is named by its URL, or as github:owner/repo", arg)
	}
	return Spec{Location: "https://github.com/" + match[1] + "/" + match[2] + ".git", Git: true, Subfolder: match[3], Ref: match[4]}, nil
}

// IsURL reports whether a location is for git to fetch.
func IsURL(location string) bool {
	return strings.Contains(location, "://") || scpLike().MatchString(location)
}

// parseURL reads URL[//SUBFOLDER][@REF], URL#REF[:SUBFOLDER], and the address of a folder's web page.
func parseURL(arg string) (Spec, error) {
	spec := Spec{Git: true}
	address, fragment, _ := strings.Cut(arg, "#")
	spec.Ref, spec.Subfolder, _ = strings.Cut(fragment, ":")

	start := len(scpLike().FindString(address))
	if scheme, rest, ok := strings.Cut(address, "://"); ok {
		if !slices.Contains(protocols, scheme) {
			return Spec{}, fmt.Errorf("a git URL starts with one of: %s", strings.Join(protocols, ", "))
		}
		if _, err := url.Parse(address); err != nil {
			return Spec{}, errors.New("the URL is malformed; percent-encode any special character in it")
		}
		host, _, _ := strings.Cut(rest, "/")
		start = len(scheme) + len("://") + len(host)
	}
	server, repository := address[:start], address[start:]
	if at := strings.LastIndex(repository, "@"); at > 0 && repository[at-1] != '/' && fragment == "" && (server != "file://" || !exists(repository)) {
		repository, spec.Ref = repository[:at], repository[at+1:]
	}
	if before, folder, ok := strings.Cut(repository, "//"); ok && before != "" {
		repository, spec.Subfolder = before, folder
	} else if parts := strings.Split(strings.Replace(repository, "/-/", "/", 1), "/"); strings.HasPrefix(server, "http") && len(parts) > 4 && (parts[3] == "tree" || parts[3] == "blob") {
		repository, spec.Ref = strings.Join(parts[:3], "/"), parts[4]
		spec.Subfolder, _ = url.PathUnescape(strings.TrimSuffix(strings.Join(parts[5:], "/"), "SKILL.md")) // url.Parse has accepted it
	}
	spec.Location = server + repository
	if isDownload(repository) {
		return Spec{}, fmt.Errorf("%s: only git repositories are fetched; download the archive and name the file", spec.Public())
	}
	return spec, nil
}

func isDownload(name string) bool {
	return slices.Contains([]string{".zip", ".skill", ".gz", ".tgz", ".tar"}, strings.ToLower(path.Ext(name)))
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// Public returns the location without any credential, fit to print and to store.
func (s Spec) Public() string {
	if !strings.Contains(s.Location, "://") {
		return s.Location
	}
	address, err := url.Parse(s.Location)
	if err != nil {
		return "a malformed URL"
	}
	if address.Scheme == "ssh" && address.User != nil {
		address.User = url.User(address.User.Username())
	} else {
		address.User = nil // over HTTP, a user name is often the token
	}
	address.RawQuery = ""
	return address.String()
}

// scrub removes the location's credential from one of git's messages.
func (s Spec) scrub(message string) string {
	message = strings.ReplaceAll(message, s.Location, s.Public())
	address, err := url.Parse(s.Location)
	if err != nil || address.Scheme == "ssh" {
		return message
	}
	password, _ := address.User.Password()
	for _, secret := range []string{address.User.String(), password, address.User.Username(), address.RawQuery} {
		if len(secret) > 3 {
			message = strings.ReplaceAll(message, secret, "[redacted]")
		}
	}
	return message
}
