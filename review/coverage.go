package review

import (
	"slices"
	"strings"

	"github.com/skillpack/skillpack/review/internal/record"
)

// coverage turns the names that a reviewer sent into the ids of surfaces.
func (in *intake) coverage(c *record.Coverage) {
	plan, err := in.plan()
	if in.failed(err) {
		return
	}
	known := slices.Concat(plan.toCover(), plan.surfaces())
	var ids []string
	for _, name := range c.Surfaces {
		found := in.surfacesNamed(plan, known, name, c.Status)
		if len(found) == 0 {
			in.refusef(`%q is not a surface: send ids as status lists them, and a new one first with "status":"unread"%s`, name, didYouMean(name, known))
		}
		ids = append(ids, found...)
	}
	c.Surfaces = ids
}

func (in *intake) surfacesNamed(plan *Plan, known []string, name, status string) []string {
	if slices.Contains(known, name) {
		return []string{name}
	}
	if file, err := in.code.Path(name); err == nil {
		return []string{file}
	}
	if inside := plan.under(name); len(inside) > 0 {
		if status == record.Read {
			in.refusef("%s stands for several: name each one that you read; only not-assessed takes a folder or class:*", name)
		}
		return inside
	}
	isClass := strings.HasPrefix(name, classPrefix) && slices.Contains(plan.ClassesLeftOut, name[len(classPrefix):])
	if status != record.Read || isClass || len(in.book.Mentioning(record.KindCoverage, name)) > 0 {
		return []string{name}
	}
	return nil
}

// under lists the source files in a folder, and the entry points declared in them.
// class:* stands for all the classes.
func (p *Plan) under(folder string) []string {
	if folder == classPrefix+"*" {
		return p.classIDs()
	}
	prefix := strings.TrimPrefix(strings.TrimRight(folder, "/*")+"/", "./")
	var ids []string
	for _, s := range p.Surfaces {
		if strings.HasPrefix(s.File, prefix) {
			ids = append(ids, s.ID)
		}
	}
	for _, s := range p.Sources {
		if strings.HasPrefix(s.Path, prefix) {
			ids = append(ids, s.Path)
		}
	}
	return ids
}
