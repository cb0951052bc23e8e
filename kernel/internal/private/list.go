package private

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// List names files briefly. It names a folder for its files if nothing in it is published, and only counts
// those of a folder that has many. It gives no more than longest entries.
func (s Selection) List(names []string, longest int) string {
	const most = 5
	published := map[string]bool{".": true}
	for name := range s.Files {
		for dir := path.Dir(name); !published[dir]; dir = path.Dir(dir) {
			published[dir] = true
		}
	}
	groups := map[string][]string{}
	for _, name := range names {
		dir := path.Dir(name)
		for !published[dir] && !published[path.Dir(dir)] {
			dir = path.Dir(dir)
		}
		groups[dir] = append(groups[dir], name)
	}
	var list []string
	for dir, inside := range groups {
		if len(inside) > most && dir != "." || len(inside) > 1 && !published[dir] {
			inside = []string{fmt.Sprintf("%s/ (%d files)", dir, len(inside))}
		}
		list = append(list, inside...)
	}
	slices.Sort(list)
	if len(list) > longest {
		list = append(list[:longest], fmt.Sprint("and ", len(list)-longest, " more"))
	}
	return strings.Join(list, ", ")
}
