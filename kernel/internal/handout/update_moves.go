package handout

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"lectern/kernel/internal/merge"
)

// A departure is a notebook that some cells have left.
type departure struct {
	mine []byte // as it was on the disk
	rest merge.Versions
}

// followMoves takes the student's work to where the lecturer has moved its file or its cell. Of the
// files that the course no longer has, it returns those that were not renamed.
func (u *updater) followMoves(gone []string, files Files) ([]string, error) {
	if u.onlyAdd {
		return gone, nil
	}
	renames := u.findRenames(gone, files)
	for _, old := range slices.Sorted(maps.Keys(renames)) {
		if err := u.rename(old, renames[old]); err != nil {
			return nil, err
		}
	}
	gone = slices.DeleteFunc(gone, func(name string) bool { return renames[name] != "" })
	return gone, u.carryCells(slices.Concat(gone, files.Names()), files)
}

// findRenames returns the new names of the files that hold work.
func (u *updater) findRenames(gone []string, files Files) map[string]string {
	var from, to []merge.Versions
	hasWork := map[string]bool{}
	for _, name := range gone {
		mine, _, _ := u.mine(name)
		if mine == nil {
			continue
		}
		from = append(from, merge.Versions{Name: name, Base: u.given[name]})
		if merge.Changed(name, u.baseOf(name, mine), mine) {
			hasWork[name] = true
		}
	}
	if len(hasWork) == 0 {
		return nil
	}
	for _, name := range files.Names() {
		if u.isVacant(name, gone) {
			to = append(to, merge.Versions{Name: name, Theirs: files[name].Data})
		}
	}
	renames := merge.Renames(from, to)
	maps.DeleteFunc(renames, func(old, _ string) bool { return !hasWork[old] })
	return renames
}

// isVacant allows for disks that ignore letter case, on which a file may be found under its next name.
func (u *updater) isVacant(name string, gone []string) bool {
	there, _, err := u.mine(name)
	return err == nil && (there == nil || slices.ContainsFunc(gone, func(old string) bool {
		if !strings.EqualFold(old, name) {
			return false
		}
		mine, _, _ := u.mine(old)
		return bytes.Equal(mine, there)
	}))
}

// rename moves a file and its record. Whichever step it is killed after, the next update goes on from there.
func (u *updater) rename(old, name string) error {
	mine, _, err := u.mine(old)
	if err != nil {
		return err
	}
	u.note(Moved, name, "it was "+old+", and your work is in it")
	if err := u.forget(name, mine); err != nil {
		return err
	}
	if err := u.record(name, u.baseOf(old, mine)); err != nil {
		return err
	}
	if u.dryRun {
		u.renamed[name], u.removed[old] = old, true
		return nil
	}
	if err := u.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	if err := u.root.Rename(old, name); err != nil {
		return err
	}
	// The old record stays until the next update, which then says so if an open tab has saved the file again.
	u.removeEmptyFolders(old)
	return nil
}

// carryCells posts the cells that have moved from one notebook to another.
func (u *updater) carryCells(names []string, files Files) error {
	var changed []*merge.Versions
	onDisk := map[string][]byte{}
	for _, name := range names {
		if !merge.IsNotebook(name) {
			continue
		}
		mine, _, err := u.mine(name)
		v := &merge.Versions{Name: name, Mine: mine, Theirs: files[name].Data}
		if mine != nil {
			v.Base = u.baseOf(name, mine)
		}
		if err == nil && !bytes.Equal(v.Base, v.Theirs) {
			changed, onDisk[name] = append(changed, v), mine
		}
	}
	if len(changed) < 2 {
		return nil
	}
	for _, parcel := range merge.Carry(changed) {
		if err := u.post(parcel, onDisk[parcel.To]); err != nil {
			return err
		}
		if parcel.HasWork() {
			u.note(Moved, parcel.To, "cells of "+parcel.From+" are now here, with your work")
		}
	}
	for _, v := range changed {
		u.leaving[v.Name] = departure{onDisk[v.Name], *v}
	}
	return nil
}

// toMerge returns a file's versions without the cells that have left it. If the student has saved it
// since those were posted, they stay here too.
func (u *updater) toMerge(name string, base, mine []byte) merge.Versions {
	if left, ok := u.leaving[name]; ok && bytes.Equal(left.mine, mine) {
		return left.rest
	}
	return merge.Versions{Name: name, Base: base, Mine: mine}
}
