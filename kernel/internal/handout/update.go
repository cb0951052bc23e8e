package handout

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/mod/modfile"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/merge"
	"lectern/kernel/internal/private"
)

// An Action is what happened to a file of a student's copy.
type Action string

// The actions.
const (
	Added    Action = "added"
	Restored Action = "restored"
	Updated  Action = "updated"
	Merged   Action = "merged"
	Conflict Action = "conflict" // it needs the student's eye: both versions are there, or a note
	Moved    Action = "moved"    // the student's work has come here from another file
	Removed  Action = "removed"
	Kept     Action = "kept" // as the student has it, though the course differs
)

// A Change is one line of what New or Update did.
type Change struct {
	Action Action
	Name   string
	Detail string
}

// A Report says what was done to a copy, even if it then failed.
type Report struct {
	Dir     string
	Source  Source
	Changes []Change
}

type updater struct {
	*ledger
	Report
	onlyAdd bool
	removed map[string]bool      // in a dry run these files are still there
	renamed map[string]string    // in a dry run, where these files still are
	leaving map[string]departure // by the notebook that cells leave
}

func newUpdater(l *ledger, dir string, source Source) *updater {
	return &updater{ledger: l, Report: Report{Dir: dir, Source: source},
		removed: map[string]bool{}, renamed: map[string]string{}, leaving: map[string]departure{}}
}

// New writes the files of a course that dir does not have yet. With Builtin, a copy that has a source keeps it.
func New(ctx context.Context, dir string, source Source) (Report, error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(dir) // which works only if nothing could be fetched
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Report{}, err
	}
	l, err := openLedger(ctx, dir, false)
	if err != nil {
		return Report{}, err
	}
	defer l.close()
	if l.hasSource && source == Builtin {
		source = l.source
	} else if l.hasSource && source != l.source {
		return Report{}, fmt.Errorf("%s is a copy of %s: choose another folder or, if the course has moved, use \"lectern update --from\"", dir, l.source)
	}
	u := newUpdater(l, dir, source)
	u.onlyAdd = true
	err = u.run(ctx)
	return u.Report, err
}

// Update brings the lecturer's changes into the copy at or above dir. A source other than Builtin
// replaces the one that the copy remembers.
func Update(ctx context.Context, dir string, source Source, dryRun bool) (Report, error) {
	if _, err := os.Stat(dir); err != nil {
		return Report{}, fmt.Errorf("%s: no such folder; \"lectern new DIR --from SOURCE\" makes a copy of a course", dir)
	}
	dir, err := topOfCopy(dir, source != Builtin)
	if err != nil {
		return Report{}, err
	}
	l, err := openLedger(ctx, dir, dryRun)
	if err != nil {
		return Report{}, err
	}
	defer l.close()
	if source == Builtin && l.hasSource {
		source = l.source
	} else if source == Builtin {
		if released, _ := releasedFilesIn(dir); released == nil {
			return Report{}, fmt.Errorf("%s is no copy that \"lectern new\" made, so say where its course comes from: lectern update --from SOURCE", dir)
		}
	}
	u := newUpdater(l, dir, source)
	err = u.run(ctx)
	return u.Report, err
}

// topOfCopy looks for a copy's records, and else for its go.mod. An empty folder that is to be filled is its own top.
func topOfCopy(dir string, mayFill bool) (string, error) {
	dir, err := filepath.Abs(dir)
	entries, _ := os.ReadDir(dir)
	if mayFill && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !private.IsHidden(e.Name()) }) {
		return dir, err
	}
	for _, sign := range []string{givenDir, "go.mod"} {
		for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
			if exists(top, sign) {
				return top, err
			}
		}
	}
	return dir, err
}

func (u *updater) run(ctx context.Context) error {
	own, _ := os.Stat(u.Dir)
	if other, err := os.Stat(string(u.Source)); err == nil && os.SameFile(own, other) {
		return fmt.Errorf("%s is the course itself; a student's copy needs a folder of its own", u.Dir)
	}
	packed, err := u.Source.fetch(ctx, filepath.Join(u.Dir, stateDir+"-clone"))
	if err != nil {
		return err
	}
	files := packed.Files
	var released Files
	if !u.hasSource {
		if has := course.ModulePath(u.Dir); has != "" && has != modfile.ModulePath(files["go.mod"].Data) {
			return fmt.Errorf("%s holds another Go module, in which notebooks would not find the course's packages: choose another folder", u.Dir)
		}
		if released, err = releasedFilesIn(u.Dir); err != nil {
			return err
		}
	}
	if err := u.begin(u.Source, released); err != nil {
		return fmt.Errorf("%s: %w", u.Dir, err)
	}
	// Removals come first: a new file may need the place of an old folder, or of a name in other letter case.
	gone := slices.DeleteFunc(slices.Sorted(maps.Keys(u.given)), func(name string) bool {
		_, ok := files[name]
		return ok || u.onlyAdd || packed.Unlisted.Has(name)
	})
	if gone, err = u.followMoves(gone, files); err != nil {
		return fmt.Errorf("%s: %w; nothing is lost, and running this again will go on from there", u.Dir, err)
	}
	for _, name := range slices.Concat(gone, files.Names()) {
		if ctx.Err() != nil {
			return errors.New("interrupted; run it again to finish")
		}
		if file, ok := files[name]; ok {
			err = u.bring(name, file)
		} else {
			err = u.retire(name)
		}
		if err != nil {
			return fmt.Errorf("%s: %w; nothing is lost, and running this again will go on from there", filepath.Join(u.Dir, name), err)
		}
	}
	return nil
}

func (u *updater) note(action Action, name, detail string) {
	u.Changes = append(u.Changes, Change{action, name, detail})
}

// errInTheWay is for a link or a folder of the student's where the course has a file, or the other way round.
var errInTheWay = errors.New("you have a link, or something else of that name, in its place")

// mine reads a student's file. It returns nil if there is none.
func (u *updater) mine(name string) ([]byte, fs.FileMode, error) {
	name = cmp.Or(u.renamed[name], name)
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := u.root.Lstat(dir); err == nil && !info.IsDir() && !u.removed[dir] {
			return nil, 0, errInTheWay
		}
	}
	info, err := u.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, 0, nil
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, errInTheWay
	}
	data, err := u.root.ReadFile(name)
	return data, info.Mode().Perm(), err
}

func (u *updater) retire(name string) error {
	mine, mode, err := u.mine(name)
	if errors.Is(err, errInTheWay) {
		return nil
	} else if err != nil {
		return err
	}
	if mine != nil {
		v := u.toMerge(name, u.baseOf(name, mine), mine)
		if merge.Changed(name, v.Base, v.Mine) {
			// The record stays, since a file that is withdrawn for a week may come back.
			u.note(Kept, name, "the lecturer removed it, but you have changed it")
			if bytes.Equal(v.Mine, mine) {
				return nil
			}
			return errors.Join(u.forget(name, mine), u.replace(name, v.Mine, v.Base, mode, true)) // some cells have moved
		}
		u.note(Removed, name, "")
		u.removed[name] = true
	}
	return u.remove(name)
}

func (u *updater) bring(name string, theirs File) error {
	given, known := u.given[name]
	mine, mode, err := u.mine(name)
	if errors.Is(err, errInTheWay) {
		if !known || !bytes.Equal(given, theirs.Data) {
			u.note(Kept, name, err.Error())
		}
		return nil
	} else if err != nil {
		return err
	}
	base := u.baseOf(name, mine)
	switch {
	case mine == nil:
		return u.add(name, theirs)
	case known && u.onlyAdd && !merge.Changed(name, theirs.Data, mine):
		return nil
	case u.onlyAdd && !bytes.Equal(mine, theirs.Data):
		u.note(Kept, name, "it differs from the course's")
		return nil
	case known && bytes.Equal(base, theirs.Data) && bytes.Equal(base, given):
		return nil
	}
	parcels, err := u.parcelsFor(name, mine)
	if err != nil {
		return err
	}
	v := u.toMerge(name, base, mine)
	merged := merge.File(name, v.Base, v.Mine, theirs.Data, parcels...)
	change := changeOf(name, merged)
	if merged.Incomplete {
		beside, err := u.putBeside(name, given, theirs.Data)
		if err != nil {
			return err
		}
		change = Change{Conflict, name, "your work is in it, and the lecturer's version is " + path.Base(beside)}
	} else if change.Action == Merged && known && parcels == nil && !merge.Changed(name, base, mine) {
		change.Action = Updated
	}
	if bytes.Equal(merged.Data, mine) {
		if change.Action == Conflict {
			u.Changes = append(u.Changes, change)
		}
		if err := u.forget(name, mine); err != nil {
			return err
		}
		return u.record(name, theirs.Data)
	}
	if !bytes.Equal(base, given) {
		const again = "an older text was saved over the last update, so its changes are brought again; "
		change.Detail = strings.TrimSuffix(again+change.Detail, "; ")
	}
	if now, _, _ := u.mine(name); !bytes.Equal(now, mine) { // Jupyter has saved it meanwhile
		return u.bring(name, theirs)
	}
	u.Changes = append(u.Changes, change)
	return u.supersede(merge.Versions{Name: name, Base: base, Mine: mine, Theirs: theirs.Data}, merged.Data, mode)
}

// add writes a file that the student does not have, with any work that has moved to it.
func (u *updater) add(name string, theirs File) error {
	parcels, err := u.parcelsFor(name, nil)
	if err != nil {
		return err
	}
	_, known := u.given[name]
	merged := merge.Result{Data: theirs.Data}
	if parcels != nil {
		merged = merge.File(name, nil, nil, theirs.Data, parcels...)
	}
	if merged.Incomplete {
		return errors.New("your work from another notebook does not fit into it")
	}
	change := changeOf(name, merged)
	if change.Action == Merged && known {
		change.Action = Restored
	} else if change.Action == Merged {
		change.Action = Added
	}
	u.Changes = append(u.Changes, change)
	if known || parcels != nil {
		return u.supersede(merge.Versions{Name: name, Theirs: theirs.Data}, merged.Data, theirs.mode())
	}
	return u.replace(name, theirs.Data, theirs.Data, theirs.mode(), false)
}

func changeOf(name string, merged merge.Result) Change {
	var details []string
	if merged.Doubled > 0 {
		const text = "you both changed %d of its cells; both versions are in it, labelled"
		details = append(details, fmt.Sprintf(text, merged.Doubled))
	}
	if merged.Doubted > 0 {
		const text = "for %d of your answers the question has changed or gone; your work is there, under a note"
		details = append(details, fmt.Sprintf(text, merged.Doubted))
	}
	if details == nil {
		return Change{Action: Merged, Name: name}
	}
	return Change{Conflict, name, strings.Join(details, "; ")}
}

// putBeside writes the lecturer's version next to the student's, over an earlier one only if that is
// unchanged. Only a notebook keeps its extension last: a second .go file would break its package.
func (u *updater) putBeside(name string, given, theirs []byte) (string, error) {
	for n := 1; ; n++ {
		mark := strings.TrimSuffix(fmt.Sprint(".lecturer-", n), "-1")
		beside := name + mark
		if ext := path.Ext(name); ext != ".go" && ext != ".mod" {
			beside = strings.TrimSuffix(name, ext) + mark + ext
		}
		there, _, err := u.mine(beside)
		switch {
		case errors.Is(err, errInTheWay) || there != nil && !bytes.Equal(there, given) && !bytes.Equal(there, theirs):
		case err != nil || u.dryRun:
			return beside, err
		default:
			return beside, u.write(beside, theirs, 0o666, false)
		}
	}
}
