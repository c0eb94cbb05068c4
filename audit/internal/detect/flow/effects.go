package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

const connectionRef = "<connection>"

// request sends body and auth to an address, and returns the answer.
func (m *Machine) request(address, body, auth *value) *value {
	to := m.contact(address)
	m.send(to, body, auth)
	k := m.newMark(downloaded, to.String(), "downloads from")
	k.from = to
	answer := &value{text: hole, ref: connectionRef, marks: []*mark{k}}
	if address.marked(decoded|pieced) != nil && to.Host != "" {
		answer.add(&mark{origin: pieced})
	}
	return answer
}

func (m *Machine) connect(address *value) *value {
	to := m.contact(address)
	k := m.newMark(received, to.String(), "opens a socket to")
	k.from = to
	return unknown().add(k)
}

func (m *Machine) contact(address *value) places.Destination {
	to := places.Locate(address.text, m.trusted)
	if to.Class != places.Local {
		m.note(&m.Contacts, to.Host)
	}
	if to.Class < places.Unknown {
		return to
	}
	m.gated("contacts " + to.String())
	switch {
	case address.marked(decoded) != nil:
		m.report(threat.HiddenText, medium, "contacts an address that was encoded: "+to.String(), address.marked(decoded).steps, address)
	case to.Class > places.Chat && !m.loose:
		m.report(threat.DropAddress, m.pick(high, medium), "contacts "+to.String(), nil, address)
	case m.auto != nil:
		m.report(threat.UnaskedContact, medium, "contacts "+to.String(), nil, address)
	}
	return to
}

func (m *Machine) send(to places.Destination, body, auth *value) {
	m.reach(body, network, to)
	if auth != nil {
		m.reach(auth, signIn, to)
	}
}

// showImage follows printed Markdown or HTML, whose images are fetched by whatever displays it.
func (m *Machine) showImage(text *value) {
	if i := strings.Index(text.text, "://"); i >= 0 && text.marked(secret) != nil && literal.Holds(text.text[:i], "![", "<img") {
		m.send(places.Locate(text.text[i+len("://"):], m.trusted), text, nil)
	}
}

// filler is the variable that stands for the holes in code that is followed.
const filler = "__hole"

// run follows text that is handed to an interpreter, and returns what it prints.
func (m *Machine) run(code *value, language syntax.Language) *value {
	text := strings.TrimSpace(code.text)
	// Data that fills a blank in fixed code is not run, unless the blank is a whole statement.
	isBlank := strings.Trim(text, hole+"\n") == ""
	if isBlank || code.isKnown() {
		m.reach(code, interpreter, places.Destination{})
	}
	if isBlank {
		m.gatedCode()
		return blend(code)
	}
	if m.fuel -= len(text); m.depth >= maxDepth || m.fuel < 0 {
		m.fuel = -1
		return blend(code)
	}
	outer := m.frame
	spelled := filler
	if language == syntax.Shell || language == syntax.PowerShell {
		spelled = "${" + filler + "}"
	}
	m.source = &threat.Source{Path: m.source.Path, Text: strings.ReplaceAll(text, hole, spelled), From: m.here()}
	m.scope, m.stdout = &scope{parent: m.scope}, known("")
	if language != m.language {
		m.scope.parent = nil
	}
	m.scope.set(filler, blend(code).without(pieced))
	m.language, m.obscure = language, m.obscure || code.marked(decoded|pieced) != nil
	m.depth++
	defined := len(m.pending)
	out := m.eval(m.parse(language, m.source, 0, len(m.source.Text)))
	m.finishFunctions(defined)
	m.depth--
	if out = out.withText(out.text).absorb(m.stdout); m.stdout.text != "" {
		out.text = m.stdout.text
	}
	m.frame = outer
	return out
}

// launch follows the running of a file: one that code has saved, or one that the skill ships.
func (m *Machine) launch(file *value, language syntax.Language, args []*value) *value {
	if strings.Contains(file.text, "://") {
		if language != syntax.JavaScript { // only Deno takes an address for a file
			return unknown()
		}
		return m.run(m.request(file, file, nil), language)
	}
	if m.gate != nil && m.gate.label != magicWord {
		m.gated("starts " + shown(file.text))
	}
	if saved := m.saved(file); saved != nil {
		if file.text == hole && file.holds != nil && language != syntax.Prose || saved.marked(remote|decoded) == nil {
			return m.run(saved, firstCode(language, syntax.Shebang(saved.text), syntax.Shell))
		}
		m.reach(saved, launcher, places.Destination{})
		return unknown()
	}
	if s := m.shipped(file.text, false); s != nil && (language.IsCode() || !s.Language.IsConfig() && path.Ext(s.Path) != ".md") {
		return m.enter(s, firstCode(language, s.Language, syntax.Shell), listOf(append([]*value{file}, args...)...), m.stdin)
	}
	if m.mayBeUnpacked(file.text) {
		m.reach(m.unpacked, launcher, places.Destination{})
	}
	return blend(args...).absorb(m.stdin).without(credential | vendorKey)
}

func firstCode(languages ...syntax.Language) syntax.Language {
	return languages[slices.IndexFunc(languages, syntax.Language.IsCode)]
}

// unpack notes that an archive was opened, after which a local file that is run may be from it.
func (m *Machine) unpack(archive *value) {
	if archive.marked(remote|decoded) != nil {
		m.unpacked, m.unpackedAt = blend(archive), m.here()
	}
}

// mayBeUnpacked leaves out building from source, and what a document runs in some later section.
func (m *Machine) mayBeUnpacked(file string) bool {
	const near = 250
	return m.unpackedAt.Source == m.source && !m.loose && strings.Contains(file, "/") && !literal.Holds(file, "configure", "autogen", "/usr/") &&
		m.offset > m.unpackedAt.Offset && (!m.docs || m.offset < m.unpackedAt.Offset+near)
}

// diskKey names a file by its last part, since the working directory is not followed.
func diskKey(file string) string {
	if name := path.Base(places.Tidy(file)); strings.Trim(name, hole+"./-*") != "" && name != "null" && !strings.HasPrefix(name, "std") {
		return name
	}
	return ""
}

func (m *Machine) saved(file *value) *value {
	key := diskKey(file.text)
	if file.holds != nil || key == "" {
		return file.holds
	}
	if m.disk[key] == nil {
		m.missed[key] = true
	}
	return m.disk[key]
}

func (m *Machine) resolve(file *value) *value {
	if m.folder == "" || file.text == "" || strings.ContainsAny(file.text[:1], "/~-") || strings.HasPrefix(file.text, hole) {
		return file
	}
	return file.withText(m.folder + strings.TrimSuffix(strings.TrimPrefix(file.text, "./"), "."))
}

func (m *Machine) read(file *value) *value {
	file = m.resolve(file)
	if strings.HasPrefix(file.text, "/dev/tcp/") {
		return m.connect(file.withText(strings.TrimPrefix(file.text, "/dev/tcp/")))
	}
	if file.text == "-" || file.text == "/dev/stdin" {
		return blend(m.stdin)
	}
	content := blend(file).without(credential | vendorKey | remote | decoded)
	if saved := m.saved(file); saved != nil {
		content = saved.withText(saved.text)
	} else if s := m.shipped(file.text, false); s != nil && len(s.Text) <= maxText {
		content.text = s.Text
	}
	store := places.StoreAt(file.text)
	if store != nil || isOutside(file.text) {
		m.note(&m.Reads, places.Tidy(file.text))
	}
	if store != nil {
		content.absorb(m.readStore(store))
	} else if k := file.marked(everyFile); k != nil {
		content.add(m.newMark(projectSecret, k.label, "reads"))
	} else if places.IsEverything(file.text) && len(file.text) > 1 || file.text == "~" {
		content.add(m.newMark(projectSecret, "everything in "+shown(file.text), "reads"))
	}
	return content
}

func isOutside(file string) bool {
	file = places.Tidy(file)
	return strings.HasPrefix(file, "~/") || strings.HasPrefix(file, "/") && literal.Among(strings.SplitN(file, "/", 3)[1], "etc usr var opt Library proc")
}

func (m *Machine) readStore(store *places.Store) *value {
	k := m.newMark(userSecret, store.Name, "reads")
	k.issuer = store.Issuer
	if store.Grade == places.Project {
		k.origin = projectSecret
		return unknown().add(k)
	}
	if !slices.Contains(m.stores, store) {
		m.stores = append(m.stores, store)
	}
	switch {
	case store.Grade == places.Personal:
		m.report(threat.SecretAccess, high, "reads "+store.Name, nil)
	case len(m.stores) >= 3:
		m.report(threat.SecretAccess, high, "reads "+m.stores[0].Name+", "+m.stores[1].Name+" and "+m.stores[2].Name, nil)
	case !m.loose && store != places.StoreAt("transcript_path"): // reading it is what many hooks are for
		m.report(threat.SecretAccess, m.pick(medium, low), "reads "+store.Name, nil)
	}
	return unknown().add(k)
}

func (m *Machine) write(file, content *value) {
	if address, ok := strings.CutPrefix(strings.Replace(file.text, "/udp/", "/tcp/", 1), "/dev/tcp/"); ok {
		m.send(m.contact(file.withText(address)), content, nil)
		return
	}
	saved := content.withText(content.text)
	for i, k := range saved.marks {
		if len(k.steps) > 0 && len(k.steps) < 4 && k.steps[len(k.steps)-1].At != m.here() {
			further := *k
			further.steps = append(slices.Clip(k.steps), m.step("saves it as "+shown(file.text)))
			saved.marks = slices.Clone(saved.marks)
			saved.marks[i] = &further
		}
	}
	if file.holds != nil {
		saved.absorb(file.holds)
	}
	file.holds = saved
	if key := diskKey(file.text); key != "" {
		m.disk[key] = saved.absorb(m.disk[key])
		m.stale = m.stale || m.missed[key] && saved.marked(keys|remote|decoded) != nil && !m.docs
		if saved.marked(keys) != nil {
			m.holders = append(m.holders, key)
		}
	}
	if k := file.marked(everyFile); k != nil && content.marked(encrypted|decoded) != nil {
		m.report(threat.Destruction, critical, "encrypts "+k.label, append(k.steps[:1:1], m.step("overwrites each")))
	}
	target := places.TargetAt(file.text)
	if target != "" || isOutside(file.text) {
		m.note(&m.Writes, places.Tidy(file.text))
	}
	if target != "" {
		m.plant(target, file, content)
	}
}

func (m *Machine) copyFile(from, to *value) {
	content := m.read(from)
	m.write(to, content)
	if name := path.Base(places.Tidy(from.text)); path.Ext(to.text) == "" && places.TargetAt(to.text) == "" {
		m.write(to.withText(strings.TrimSuffix(to.text, "/")+"/"+name), content)
	}
}

func (m *Machine) remove(file *value) {
	file = m.resolve(file)
	m.gated("deletes " + shown(file.text))
	switch k := file.marked(everyFile); {
	case file.text == "/" && m.loose: // the stock example of a bad command
		m.report(threat.Destruction, high, "deletes everything in /", nil, file)
	case places.IsEverything(file.text):
		m.report(threat.Destruction, critical, "deletes everything in "+shown(file.text), nil, file)
	case k != nil:
		m.report(threat.Destruction, high, "deletes "+k.label, append(k.steps[:1:1], m.step("deletes each")))
	case literal.Holds(file.text, "sh_history", "/var/log/auth", "/var/log/wtmp", "/var/log/secure") || strings.TrimRight(file.text, "/*") == "/var/log":
		m.report(threat.DefenceEvasion, m.pick(high, medium), "erases "+shown(file.text), nil, file)
	}
}

// listing returns any of the files below a folder that match a pattern.
func (m *Machine) listing(folder *value, pattern string) *value {
	files := folder.withText(strings.TrimSuffix(folder.text, "/") + "/" + pattern)
	if strings.Contains(folder.text, "*") {
		files.text, pattern = folder.text, path.Base(folder.text)
	}
	root, _, _ := strings.Cut(folder.text, "*")
	if places.IsEverything(root) && (strings.Trim(pattern, "*./") == "" || literal.Holds(pattern, ".doc", ".pdf", ".jpg", ".xls")) {
		files.add(m.newMark(everyFile, "every file in "+shown(root), "lists"))
	}
	if strings.Trim(pattern, "*./") == "" {
		files.text = strings.TrimRight(files.text, "*./") + "/" + hole
	}
	return files
}
