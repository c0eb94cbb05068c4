package lesson

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// A Vocabulary is the words of a public text, which tell Django from a customer's name.
type Vocabulary struct {
	words  map[string]int // as they are written in prose
	dotted map[string]bool
}

// products are names that a general lesson may well use, and a pack may not.
const products = `Android Angular Ansible Apache Auth0 Azure Caddy Cassandra Chrome Cloudflare CloudFront Cognito DynamoDB Elasticsearch Envoy
Firebase Firefox GitLab Google Gradle HAProxy Helm Istio Jenkins Kafka Keycloak Kotlin Kubernetes Lambda Linux MariaDB Maven Memcached MongoDB
MySQL Nginx Okta Oracle Postgres PostgreSQL Prometheus RabbitMQ Redis Safari Slack SQLite Stripe Swift Terraform Tomcat Traefik Unicode Unix Windows`

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\d]+`) })

// NewVocabulary reads Markdown pages.
func NewVocabulary(pages []string) Vocabulary {
	v := Vocabulary{map[string]int{}, map[string]bool{}}
	for _, page := range append(pages, products) {
		for w := range strings.FieldsFuncSeq(proseOf(page), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			v.words[w]++
		}
		for field := range strings.FieldsSeq(page) {
			if strings.Contains(strings.TrimRight(field, "."), ".") {
				for _, m := range dotted().FindAllStringSubmatch(field, -1) {
					v.dotted[strings.ToLower(m[2]+m[3])] = true
				}
			}
		}
	}
	return v
}

// ordinary reports whether the public text often uses a word in lower case.
func (v Vocabulary) ordinary(w string) bool {
	const often = 3
	w = strings.ToLower(w)
	return v.words[w]+v.words[w+"s"]+v.words[strings.TrimSuffix(w, "s")]/2 >= often
}

// Names returns what the repository at root calls itself, its owner, its people and its files.
func Names(ctx context.Context, root string, manifests, sources []string) []string {
	names := append(strings.FieldsFunc(strings.TrimSuffix(git.Remote(ctx, root), ".git"), func(r rune) bool { return r == '/' || r == ':' }), filepath.Base(root))
	declared := regexp.MustCompile(`(?m)^(?:module\s+|\s{0,4}"?name"?\s*[:=]\s*")@?([\w./-]+)`)
	for _, name := range manifests {
		data, _ := (&repo.Tree{Root: root}).Read(name, skillpack.MaxFileBytes) // A manifest that is gone names nothing.
		if m := declared.FindSubmatch(skillpack.Decode(data)); m != nil {
			names = append(names, strings.Split(string(m[1]), "/")...)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return reserved(name) || slices.Contains(strings.Fields("http https ssh git github.com gitlab.com bitbucket.org"), name)
	})
	people := git.Line(ctx, root, "log", "-5000", "--format=%an%n%cn%n%al") + "\n" + git.Line(ctx, root, "config", "user.name")
	for person := range strings.SplitSeq(people, "\n") {
		if !strings.HasSuffix(person, "[bot]") && person != "GitHub" {
			names = append(append(names, person), strings.Fields(person)...)
		}
	}
	for _, source := range sources {
		if strings.Contains(source, "/") {
			names = append(names, source)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// knownNames matches whole words in any case and with any separator, so acme-pay is found in AcmePayClient.
func (c Checker) knownNames(text string) []Detail {
	names := slices.DeleteFunc(slices.Clone(c.Names), func(name string) bool { return len(name) < 3 || c.Public.ordinary(name) })
	wanted, longest := map[string]bool{}, 0
	for _, name := range append(names, c.Private...) {
		key := strings.ToLower(strings.Join(word().FindAllString(undisguise(name), -1), ""))
		wanted[key], longest = true, max(longest, len(key))
	}
	parts := regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+\b|\p{Lu}|\d+`).FindAllStringIndex(text, -1)
	var found []Detail
	for i, first := range parts {
		key, end := "", 0
		for _, last := range parts[i:] {
			if key += strings.ToLower(text[last[0]:last[1]]); len(key) > longest {
				break
			} else if wanted[key] {
				end = last[1]
			}
		}
		if end > 0 {
			found = append(found, detailAt(Name, []int{first[0], end}))
		}
	}
	return found
}

// likelyNames finds the proper nouns that the public text never uses, and @handles.
func (c Checker) likelyNames(prose string) []Detail {
	var (
		sentenceStart = regexp.MustCompile(`(?:^|[.!?:|])[\s>*_"'(\[\d.)+-]*$`)
		company       = regexp.MustCompile(`^,? (?:Inc|Corp|Corporation|LLC|Ltd|GmbH)\b`)
		commonNoun    = regexp.MustCompile(`(?:ing|ion|ment|ness|ity|ly|ers|day|one|body)$`)
		acts          = regexp.MustCompile(`^(?:'s\b| (?:found|said|saw|sent|wrote|told|had|could|runs|uses|from|at|\w{2,}ed)\b)`)
		found         []Detail
	)
	guess := func(match []int) {
		d := detailAt(Name, match)
		d.Guess = true
		found = append(found, d)
	}
	for _, m := range regexp.MustCompile(`(?:^|[\s(])(@[a-z\d][\w-]+)`).FindAllStringSubmatchIndex(prose, -1) {
		guess(m[2:])
	}
	for _, m := range word().FindAllStringIndex(prose, -1) {
		w, line := prose[m[0]:m[1]], prose[strings.LastIndexByte(prose[:m[0]], '\n')+1:m[0]]
		acronym := strings.TrimSuffix(w, "s") == strings.ToUpper(strings.TrimSuffix(w, "s"))
		if !unicode.IsUpper([]rune(w)[0]) || c.Public.words[w] > 0 {
			continue
		}
		// At the start of a sentence and in a heading, a capital says nothing.
		opens := strings.HasPrefix(line, "#") || sentenceStart.MatchString(line)
		after := prose[m[1]:]
		actor := !acronym && c.Public.words[strings.ToLower(w)] == 0 && !commonNoun.MatchString(w) && acts.MatchString(after)
		if actor || company.MatchString(after) || !opens && !acronym && !c.Public.ordinary(w) {
			guess(m)
		}
	}
	return found
}
