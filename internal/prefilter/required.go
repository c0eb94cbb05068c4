package prefilter

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxAlternatives = 64      // the most strings that one clause may expand to
	unbounded       = 1 << 20 // stands for any number of lines
)

// A clause is a set of literals, one of which occurs in every match. A capital in one is a
// capital in the match too; a small letter may be either.
type clause struct {
	literals []string
	// lead is the most non-blank lines that a match can start above the literal.
	lead int
}

func (c clause) shortest() int {
	return len(slices.MinFunc(c.literals, func(a, b string) int { return len(a) - len(b) }))
}

// required returns clauses that every match of re satisfies. There may be none.
func required(re *syntax.Regexp) []clause {
	if literals := expand(re); literals != nil {
		return selective(clause{literals: literals})
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return required(re.Sub[0])
	case syntax.OpConcat:
		return requiredInSequence(re.Sub)
	case syntax.OpAlternate:
		var either clause
		for _, sub := range re.Sub {
			clauses := required(sub)
			if len(clauses) == 0 {
				return nil
			}
			c := best(clauses)
			either = clause{append(either.literals, c.literals...), max(either.lead, c.lead)}
		}
		return []clause{either}
	default:
		return nil
	}
}

// requiredInSequence joins neighbours that have few spellings, such as `\.` and `(get|put)`, into longer literals.
func requiredInSequence(parts []*syntax.Regexp) []clause {
	var clauses []clause
	run, lead := clause{literals: []string{""}}, 0
	for _, part := range flatten(parts) {
		literals := expand(part)
		if joined := product(run.literals, literals); joined != nil {
			run.literals = joined
		} else {
			clauses = append(clauses, selective(run)...)
			run = clause{literals, lead}
		}
		if literals == nil {
			for _, c := range required(part) {
				clauses = append(clauses, clause{c.literals, c.lead + lead})
			}
			run = clause{[]string{""}, lead + breaks(part)}
		}
		lead += breaks(part)
	}
	return append(clauses, selective(run)...)
}

// flatten opens groups, so that a literal runs on into one, as in `"(?P<route>/.*)`.
func flatten(parts []*syntax.Regexp) []*syntax.Regexp {
	var flat []*syntax.Regexp
	for _, part := range parts {
		if part.Op == syntax.OpCapture || part.Op == syntax.OpConcat {
			flat = append(flat, flatten(part.Sub)...)
		} else {
			flat = append(flat, part)
		}
	}
	return flat
}

// selective drops a clause that nearly any text satisfies.
func selective(c clause) []clause {
	if c.shortest() < 2 {
		return nil
	}
	return []clause{c}
}

// best prefers a clause that says where a match starts, and then a rare one.
func best(clauses []clause) clause {
	score := func(c clause) int {
		if c.lead >= unbounded {
			return c.shortest() - unbounded
		}
		return c.shortest() - c.lead
	}
	return slices.MaxFunc(clauses, func(a, b clause) int { return score(a) - score(b) })
}

// expand lists every string that re matches, as a clause spells it, or returns nil if there are too many.
func expand(re *syntax.Regexp) []string {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return []string{""}
	case syntax.OpLiteral:
		if slices.ContainsFunc(re.Rune, func(r rune) bool { return r >= utf8.RuneSelf }) {
			return nil
		}
		if re.Flags&syntax.FoldCase != 0 {
			return []string{strings.ToLower(string(re.Rune))}
		}
		return []string{string(re.Rune)}
	case syntax.OpCharClass:
		return expandClass(re.Rune)
	case syntax.OpCapture:
		return expand(re.Sub[0])
	case syntax.OpConcat:
		all := []string{""}
		for _, sub := range re.Sub {
			all = product(all, expand(sub))
		}
		return all
	case syntax.OpAlternate, syntax.OpQuest:
		return expandChoice(re)
	default:
		return nil
	}
}

func expandChoice(re *syntax.Regexp) []string {
	var all []string
	if re.Op == syntax.OpQuest {
		all = []string{""}
	}
	for _, sub := range re.Sub {
		literals := expand(sub)
		if all = append(all, literals...); literals == nil || len(all) > maxAlternatives {
			return nil
		}
	}
	return all
}

func expandClass(ranges []rune) []string {
	var all []string
	for i := 0; i < len(ranges); i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if r >= utf8.RuneSelf || len(all) == 4 {
				return nil
			}
			all = append(all, string(unicode.ToLower(r)))
		}
	}
	return all
}

func product(heads, tails []string) []string {
	if len(heads)*len(tails) > maxAlternatives {
		return nil
	}
	var all []string
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}

// breaks bounds the non-blank lines that a match of re can move down by.
func breaks(re *syntax.Regexp) int {
	switch re.Op {
	case syntax.OpLiteral:
		return strings.Count(string(re.Rune), "\n")
	case syntax.OpAnyChar:
		return 1
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			if re.Rune[i] <= '\n' && '\n' <= re.Rune[i+1] {
				return 1
			}
		}
		return 0
	case syntax.OpStar, syntax.OpPlus:
		sub := re.Sub[0]
		if n := breaks(sub); n == 0 || sub.Op == syntax.OpCharClass && slices.Max(sub.Rune) <= ' ' {
			return n
		}
		return unbounded
	default:
		total := 0
		for _, sub := range re.Sub {
			total += breaks(sub)
		}
		return min(total, unbounded)
	}
}

// needsTextStart reports whether re has `\A`, which means nothing in a part of the text.
func needsTextStart(re *syntax.Regexp) bool {
	return re.Op == syntax.OpBeginText || slices.ContainsFunc(re.Sub, needsTextStart)
}
