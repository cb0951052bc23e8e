package private

import (
	"errors"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/merge"
	"lectern/kernel/internal/notebook"
)

// A Chapter is a notebook that is exported.
type Chapter struct {
	Public   *notebook.Notebook // stripped; it need not have its outputs
	Download []byte
}

// An Export is where a selection starts.
type Export struct {
	Chapters map[string]Chapter
	Shown    []string // what their pages show or link to, and any other file that wants a verdict
	Cuts     Cuts
	Loose    bool // the folder is no course, so nothing counts but what the chapters name
}

// A Selection is the verdict on each file of a course that is not hidden.
type Selection struct {
	Files    map[string]File
	Withheld map[string]Reason
	Reads    map[string][]string // the files that each chapter's cells may read, themselves or through a package
	Needs    []string            // a sentence for each cell or Go file that needs what is withheld
}

type selector struct {
	*Course
	Export
	Selection
	waiting     []origin        // whose names are yet to be followed
	seenFolders map[string]bool // from which something is published
	// packagePaths are the paths in the packages' code, which runs in the folder of whatever notebook calls it.
	packagePaths []string
	heldPackages []string // the folders with Go that is not taken unasked
	unplaced     []string // the needs that a package has in the folder of a notebook
	warned       map[place]int
	doubts       map[place][]string
}

// Select decides on every file.
func (c *Course) Select(export Export) (Selection, error) {
	if _, err := c.find(".", 0); err != nil {
		return Selection{}, err
	}
	s := &selector{Course: c, Export: export,
		seenFolders: map[string]bool{}, doubts: map[place][]string{}, warned: map[place]int{},
		Selection: Selection{Files: map[string]File{}, Withheld: map[string]Reason{}, Reads: map[string][]string{}}}
	if err := s.takeRoots(); err != nil {
		return Selection{}, err
	}
	for i := 0; i < len(s.waiting); i++ { // the list grows meanwhile
		s.follow(s.waiting[i])
	}
	s.settleDoubts()
	return s.Selection, nil
}

var (
	frontPage     = regexp.MustCompile(`(?i)(?:^|/)index\.(?:md|ipynb|nb\.go)$`)
	errNoChapters = errors.New("nothing says which of its folders hold the chapters; take the course from its notes, " +
		"or ask the lecturer to list them in " + IgnoreFile + ", as in !/week1/")
)

// SelectUnexported is Select where no export says which notebooks are the chapters. They are those in "notebooks"
// and beside a front page; failing that, those at the top, or in the only folder that has any.
func (c *Course) SelectUnexported() (Selection, error) {
	byFolder, hasListed := map[string]map[string]Chapter{}, false
	chapters := map[string]Chapter{}
	for _, name := range c.all() {
		if !merge.IsNotebook(name) && !frontPage.MatchString(name) {
			continue
		}
		file, nb, err := c.read(name, Cuts{})
		if err == nil && nb != nil && HomeworkCell(nb) == 0 {
			if byFolder[path.Dir(name)] == nil {
				byFolder[path.Dir(name)] = map[string]Chapter{}
			}
			byFolder[path.Dir(name)][name] = Chapter{nb, file.Data}
			hasListed = hasListed || c.isListed(name)
		}
	}
	for dir, inside := range byFolder {
		hasFront := slices.ContainsFunc(c.below(dir, 0), frontPage.MatchString)
		if dir == "notebooks" || byFolder["notebooks"] == nil && hasFront || len(byFolder) == 1 {
			maps.Copy(chapters, inside)
		}
	}
	if len(chapters) == 0 {
		chapters = byFolder["."]
	}
	if len(chapters) == 0 && len(byFolder) > 0 && !hasListed {
		return Selection{}, errNoChapters
	}
	return c.Select(Export{Chapters: chapters})
}

func (c *Course) isListed(name string) bool {
	e, err := c.find(name, 0)
	return err == nil && e.listed
}

// takeChapter also takes the chapter's twin, a script or a notebook, with the cells that are published.
func (s *selector) takeChapter(name string, chapter Chapter) error {
	stem := path.Join(path.Dir(name), notebook.Name(name))
	for _, twin := range []string{name, stem + ".ipynb", stem + ".nb.go"} {
		data := s.peek(twin)
		if _, isChapter := s.Chapters[twin]; twin != name && (isChapter || data == nil || s.Bars(twin) != nil) {
			continue
		}
		var err error
		if !notebook.IsScript(twin) && !isMarkdown(twin) {
			data = chapter.Download
		} else if typed, _ := parse(twin, data); typed != nil {
			data, err = rewritten(data, typed, chapter.Public)
		} else {
			data, err = format(twin, chapter.Public)
		}
		if err != nil {
			return err
		}
		s.add(twin, File{Data: data})
	}
	s.waiting = append(s.waiting, origin{name, chapter.Public})
	return nil
}

// takeRoots takes what goes without being named: chapters, the common copies of homework, packages, and what is listed.
// It gives every other file its reason, which holds unless something turns out to name it.
func (s *selector) takeRoots() error {
	for _, name := range slices.Sorted(maps.Keys(s.Chapters)) {
		if err := s.takeChapter(name, s.Chapters[name]); err != nil {
			return err
		}
	}
	s.offer(s.Shown...)
	if s.Loose {
		return nil
	}
	var sources []string
	for _, name := range s.all() {
		e, err := s.find(name, 0)
		switch _, isTaken := s.Files[name]; {
		case err != nil:
			return err
		case isTaken:
		case e.why != "":
			s.Withheld[name] = e.why
		case e.IsDir(): // a link, under whose name a package may be imported
			s.offer(slices.DeleteFunc(s.below(name, anyDepth), func(inner string) bool {
				return !s.isListed(inner) && !s.isSource(inner, false)
			})...)
		case e.listed || merge.IsNotebook(name) || isVendored(name):
			s.offer(name)
		default:
			s.Withheld[name] = isUnnamed
			sources = append(sources, name)
		}
	}
	nearHomework := s.nearHomework()
	for _, name := range sources {
		isCommand := strings.HasPrefix(name, "cmd/")
		if !nearHomework[path.Dir(name)] && !notBuilt.MatchString(name) && s.isSource(name, isCommand) {
			s.offer(name)
		}
	}
	for name := range s.Withheld {
		if isGoSource(name) && !strings.HasSuffix(name, "_test.go") {
			s.heldPackages = append(s.heldPackages, path.Dir(name))
		}
	}
	s.heldPackages = slices.Compact(slices.Sorted(slices.Values(s.heldPackages)))
	return nil
}

// nearHomework returns the folders whose only notebooks are withheld homework. The rest of one may be what a
// student handed in with it.
func (s Selection) nearHomework() map[string]bool {
	folders := map[string]bool{}
	for name, reason := range s.Withheld {
		if merge.IsNotebook(name) && (reason == hasSolutions || reason == isPersonal) {
			folders[path.Dir(name)] = true
		}
	}
	for name := range s.Files {
		if merge.IsNotebook(name) || path.Base(name) == "go.mod" {
			delete(folders, path.Dir(name))
		}
	}
	return folders
}

var (
	notBuilt    = regexp.MustCompile(`(?:^|/)(?:_|testdata/)`) // by the go command
	otherSource = regexp.MustCompile(`\.(?:[sSch]|cc|cpp|hpp|syso)$`)
	// companion matches what goes with anything else that is published from its folder or from below.
	companion = regexp.MustCompile(`^(?:go\.(?:mod|sum)|language-\w+\.json|` +
		`(?i:readme|licen[cs]e(?:-\w+)?|copying)(?:\.[a-z]{2})?(?:\.(?i:md|txt|rst))?)$`)
)

// isSource reports whether a file is Go of a package. Nothing can import a command, which may as well be
// the lecturer's tool or a student's answer.
func (s *selector) isSource(name string, orOfCommand bool) bool {
	if otherSource.MatchString(name) { // of cgo or the assembler
		return slices.ContainsFunc(s.below(path.Dir(name), 0), func(other string) bool {
			return isGoSource(other) && s.isSource(other, orOfCommand)
		})
	} else if !isGoSource(name) {
		return false
	}
	// A script has no package clause, and gets an empty name.
	file, _ := parser.ParseFile(token.NewFileSet(), "", string(s.peek(name)), parser.PackageClauseOnly)
	pkg := strings.TrimSuffix(file.Name.Name, "_test")
	return pkg != "" && (pkg != "main" || orOfCommand)
}

// offer takes those of the files that may go. No cell needs the others.
func (s *selector) offer(names ...string) {
	for _, name := range names {
		_ = s.take(name) // which notes why not
	}
}

// take publishes a file, unless it returns why not.
func (s *selector) take(name string) error {
	if _, isTaken := s.Files[name]; isTaken {
		return nil
	}
	file, nb, err := s.read(name, s.Cuts)
	if err == nil && merge.IsNotebook(name) && nb != nil && HomeworkCell(nb) == 0 && !s.isListed(name) {
		err = Withheld{name, notExported}
	}
	if withheld, ok := errors.AsType[Withheld](err); ok && withheld.Reason != isHidden {
		s.Withheld[name] = withheld.Reason
	}
	if err != nil {
		return err
	}
	s.add(name, file)
	if nb == nil && isGoSource(name) && !isVendored(name) {
		code := linesWithNames(string(file.Data))
		nb = &notebook.Notebook{Cells: []*notebook.Cell{{Type: notebook.Code, Source: code}}}
		if !strings.HasSuffix(name, "_test.go") {
			s.packagePaths = append(s.packagePaths, mentionsIn(code, code).paths()...)
		}
	}
	if nb != nil {
		s.waiting = append(s.waiting, origin{name, nb})
	}
	return nil
}

func (s *selector) add(name string, file File) {
	s.Files[name] = file
	delete(s.Withheld, name)
	for dir := path.Dir(name); !s.seenFolders[dir] && !s.Loose; dir = path.Dir(dir) {
		s.seenFolders[dir] = true
		for _, other := range s.below(dir, 0) {
			if companion.MatchString(path.Base(other)) {
				s.offer(other)
			}
		}
	}
}

// Unlisted returns the withheld files that students may have been given before, and that the lecturer has not
// taken back. No path among them is likely to name a student.
func (c *Course) Unlisted(s Selection) (names []string) {
	nearHomework := s.nearHomework()
	for name, reason := range s.Withheld {
		isTakenBack := slices.Contains([]Reason{isIgnored, GitIgnored, hasSolutions, isPersonal}, reason)
		folder, _ := c.find(path.Dir(name), 0) // the file was found in it
		if !isTakenBack && !nearHomework[path.Dir(name)] && folder.why == "" {
			names = append(names, name)
		}
	}
	return names
}
