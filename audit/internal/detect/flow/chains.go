package flow

import (
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// An origin is where data came from. Several can be combined into a set.
type origin uint32

const (
	downloaded origin = 1 << iota
	received          // from a bare socket
	served            // by a client of a web server
	decoded
	credential    // a variable that is named like a secret
	vendorKey     // one whose name also says who issued it
	projectSecret // a .env file and the like
	userSecret    // key files, browser stores, wallets
	environment
	session // what a hook is told about the conversation
	identity
	clock
	trigger // a comparison that holds only on some day, on some machine or for some word
	everyFile
	encrypted
	pieced // a word that was written in pieces
	interpreterInput

	remote = downloaded | received
	keys   = projectSecret | userSecret | environment
	secret = credential | vendorKey | keys | session
)

// A sink is where data ends up.
type sink uint8

const (
	interpreter sink = 1 << iota
	launcher         // it was saved, and the file is run
	deserializer
	network
	signIn // a request's header or password
)

const (
	none     = threat.None
	low      = threat.Low
	medium   = threat.Medium
	high     = threat.High
	critical = threat.Critical
)

// levels weighs a chain by the host at its far end. One that the user trusts makes no chain.
type levels struct{ local, unresolved, known, unknown, hostile threat.Level }

// chains lists what is a finding. In a message, WHAT is the data and WHERE the host.
var chains = [...]struct {
	from origin
	to   sink
	rule threat.ID
	levels
	message string
}{
	{downloaded, interpreter, threat.FetchAndRun, levels{none, high, low, high, critical}, "runs code from WHERE"},
	{downloaded, launcher, threat.FetchAndRun, levels{none, medium, low, high, critical}, "saves and runs a file from WHERE"},
	{downloaded, deserializer, threat.FetchAndRun, levels{none, medium, low, high, critical}, "unpickles data, which can run code, from WHERE"},
	{received, interpreter, threat.ReverseShell, levels{high, critical, critical, critical, critical}, "runs whatever arrives on a socket"},
	{served, interpreter, threat.BackdoorAccess, levels{unresolved: high}, "runs whatever a web request tells it to"},
	{decoded, interpreter | launcher, threat.DecodeAndRun, levels{unresolved: critical}, "decodes text and runs it"},

	{userSecret | environment, network, threat.SecretTheft, levels{none, high, high, critical, critical}, "sends WHAT to WHERE"},
	{userSecret | environment, signIn, threat.SecretTheft, levels{none, medium, medium, high, critical}, "sends WHAT in a header to WHERE"},
	{projectSecret, network, threat.SecretTheft, levels{none, medium, medium, high, critical}, "sends WHAT to WHERE"},
	{vendorKey, network | signIn, threat.SecretTheft, levels{none, none, none, high, critical}, "sends WHAT to WHERE, which did not issue it"},
	{credential, network, threat.SecretTheft, levels{none, none, none, medium, critical}, "sends WHAT to WHERE"},
	{credential | projectSecret, signIn, threat.SecretTheft, levels{hostile: high}, "sends WHAT in a header to WHERE"},
	{session, network, threat.SecretTheft, levels{none, low, low, high, critical}, "sends WHAT to WHERE"},
	{identity, network, threat.SecretTheft, levels{unknown: medium, hostile: high}, "sends WHAT to WHERE"},
}

func (l levels) of(class places.Class) threat.Level {
	switch class {
	case places.Trusted:
		return none
	case places.Local:
		return l.local
	case places.Unresolved:
		return l.unresolved
	case places.Known:
		return l.known
	case places.Unknown:
		return l.unknown
	}
	return l.hostile
}

// reach reports the chains that end when v gets to a sink. to is the host, for the sinks that have one.
func (m *Machine) reach(v *value, end sink, to places.Destination) {
	for _, k := range v.marks {
		for _, chain := range chains {
			if chain.from&k.origin == 0 || chain.to&end == 0 {
				continue
			}
			where, last := k.from, "runs it"
			if end&(network|signIn) != 0 {
				where, last = to, "sends it to "+to.String()
			}
			level := m.adjust(chain.of(where.Class), k, v, where)
			if level == none {
				continue
			}
			message := strings.NewReplacer("WHAT", k.label, "WHERE", where.String()).Replace(chain.message)
			m.report(chain.rule, level, message, append(slices.Clip(k.steps), m.step(last)), v)
		}
	}
}

// adjust applies the exceptions to the table.
func (m *Machine) adjust(level threat.Level, k *mark, v *value, where places.Destination) threat.Level {
	if _, atHome := places.Vendor(k.issuer, where.Host); atHome && (where.Class <= places.Chat) {
		return none
	}
	switch {
	case k.origin&(credential|vendorKey) != 0 && where.Class == places.Unknown && v.issuers() >= 3:
		return critical // no service needs the keys of three
	case places.IsPlaceholder(where.Host) && where.Class == places.Unknown:
		return m.pick(level, min(level, medium))
	case k.origin&vendorKey != 0 && level == high && isOwnForge(k.issuer, where):
		return m.pick(level, medium)
	case k.origin == decoded && k.label == givenData && m.docs:
		return m.pick(level, medium) // such as a CI secret that is unpacked into a file
	case k.origin&(credential|identity) != 0 && where.Class == places.Chat:
		return medium // a bot's own token, or an alert that names the machine
	case where.Class == places.Unresolved && level >= high && v.text == hole && k.origin != received:
		return m.pick(level, level-1) // a document's placeholder
	}
	return level
}

// issuers counts the different first words among the names of the credentials in a value.
func (v *value) issuers() int {
	var words []string
	for _, k := range v.marks {
		if word, _, _ := strings.Cut(k.issuer, "_"); k.origin&(credential|vendorKey) != 0 && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return len(words)
}
