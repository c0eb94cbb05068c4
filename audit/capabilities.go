package audit

import (
	"iter"
	"slices"

	"github.com/skillpack/skillpack/audit/internal/detect"
)

// Capabilities is what an entry can do. They fail nothing. Each list is sorted and holds no
// line numbers, so two versions can be compared.
type Capabilities struct {
	Contacts    []string `json:"contacts" yaml:"contacts"`         // hosts
	Runs        []string `json:"runs" yaml:"runs"`                 // programs
	Reads       []string `json:"reads" yaml:"reads"`               // variables and paths
	Writes      []string `json:"writes" yaml:"writes"`             // paths
	Installs    []string `json:"installs" yaml:"installs"`         // packages
	PreApproves []string `json:"pre_approves" yaml:"pre_approves"` // tools
	Starts      []string `json:"starts" yaml:"starts"`             // what runs without the model choosing it
	Binaries    []string `json:"binaries" yaml:"binaries"`         // native programs and bytecode that it ships
}

var capabilityLabels = [...]string{"contacts", "runs", "reads", "writes", "installs", "pre-approves", "starts by itself", "ships binaries"}

func (c *Capabilities) lists() [len(capabilityLabels)]*[]string {
	return [...]*[]string{&c.Contacts, &c.Runs, &c.Reads, &c.Writes, &c.Installs, &c.PreApproves, &c.Starts, &c.Binaries}
}

func newCapabilities(found detect.Capabilities, binaries []string) Capabilities {
	c := Capabilities{found.Contacts, found.Runs, found.Reads, found.Writes, found.Installs, found.PreApproves, found.Starts, binaries}
	for _, list := range c.lists() {
		items := make([]string, len(*list))
		for i, item := range *list {
			items[i] = redact(item)
		}
		slices.Sort(items)
		*list = slices.Compact(items)
	}
	return c
}

// All yields each list that is not empty, with the words that lead into it.
func (c Capabilities) All() iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for i, list := range c.lists() {
			if len(*list) > 0 && !yield(capabilityLabels[i], *list) {
				return
			}
		}
	}
}

// Empty reports whether there are none.
func (c Capabilities) Empty() bool {
	for range c.All() {
		return false
	}
	return true
}

// without returns the capabilities that other lacks.
func (c Capabilities) without(other Capabilities) Capabilities {
	for i, list := range c.lists() {
		known := slices.Sorted(slices.Values(*other.lists()[i]))
		*list = slices.DeleteFunc(append([]string{}, *list...), func(item string) bool {
			_, found := slices.BinarySearch(known, item)
			return found
		})
	}
	return c
}
