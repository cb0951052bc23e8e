package gradebook

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/notebook"
)

// A problem knows which it is, by an id that lectern never sees.
type problem struct {
	id                             int
	kind, name, title, text, proof string
}

var topics = []string{
	"two equal heaps lose", "every tree has a leaf", "binary search ends after logarithmically many steps",
	"a random walk returns home", "greedy change fails for some coins", "merging keeps equal keys in order",
	"no comparison sort beats the entropy bound", "bipartite graphs lack odd cycles",
}

// newProblem makes half of the problems as alike as a lecturer would: one number sets them apart.
func newProblem(t *rapid.T, id int) problem {
	p := problem{
		id: id, kind: rapid.SampledFrom([]string{"MANUAL", "MANUAL", "NUMBER", "TEST"}).Draw(t, "kind"),
		name: fmt.Sprint("q", id),
		text: fmt.Sprintf("Prove that a heap of %d stones wins.", 100+id), proof: "To be written.",
	}
	if id < len(topics) && rapid.Bool().Draw(t, "has a topic") {
		p.title, p.text = strings.Fields(topics[id])[1], "Prove that "+topics[id]+"."
		p.proof = fmt.Sprintf("By induction, as in lecture %d.", 100+id)
	}
	return p
}

func sourceOf(problems []problem) *assignment.Assignment {
	nb := &notebook.Notebook{}
	add := func(kind notebook.CellType, format string, args ...any) {
		nb.Cells = append(nb.Cells, &notebook.Cell{Type: kind, Source: fmt.Sprintf(format, args...)})
	}
	for i, p := range problems {
		add(notebook.Markdown, "## Problem %d. %s\n%s", i+1, p.title, p.text)
		switch p.kind {
		case "MANUAL":
			add(notebook.Markdown, "<!-- MANUAL %s: %d points -->\n%s", p.name, 10+p.id, p.proof)
		case "NUMBER":
			add(notebook.Markdown, "How many?\n<!-- NUMBER %s: %d points = %d -->\n%s", p.name, 10+p.id, 100+p.id,
				p.proof)
		default:
			add(notebook.Code, "// TEST %s: %d points\n%%%%\ncheck.True(Wins(%d), \"\")", p.name, 10+p.id, 100+p.id)
		}
	}
	a, err := assignment.FromSnapshot(nb)
	if err != nil {
		panic(err)
	}
	return a
}

// A term is the weeks in which one folder is graded and marked.
type term struct {
	*desk
	problems, removed []problem
	made              int
	handedOut         []problem
	want              map[place]string // by student and id
}

var students = []record.Member{{ID: "a", Work: "a"}, {ID: "b", Work: "b"}, {ID: "c", Work: "c"}}

func (m *term) edit(t *rapid.T) (kind string) {
	i, j := rapid.IntRange(0, len(m.problems)-1).Draw(t, "i"), rapid.IntRange(0, len(m.problems)-1).Draw(t, "j")
	p, other := &m.problems[i], &m.problems[j]
	m.made++
	kinds := []string{"rename", "swap names", "reorder", "renumber", "reword", "solve", "insert", "remove", "put back"}
	switch kind = rapid.SampledFrom(kinds).Draw(t, "edit"); kind {
	case "rename":
		p.name = fmt.Sprint("r", m.made)
	case "swap names":
		p.name, other.name = other.name, p.name
	case "reorder":
		*p, *other = *other, *p
	case "renumber":
		for i := range m.problems {
			m.problems[i].name = fmt.Sprint("p", i+1)
		}
	case "reword":
		p.text = "Show" + p.text[strings.Index(p.text, " "):] + " Be brief."
	case "solve":
		p.proof += " Or draw it."
	case "insert":
		m.problems = slices.Insert(m.problems, i, newProblem(t, m.made))
	case "remove":
		if len(m.problems) > 2 {
			m.removed = append(m.removed, *p)
			m.problems = slices.Delete(m.problems, i, i+1)
		}
	case "put back":
		if len(m.removed) > 0 {
			m.removed[0].name = fmt.Sprint("r", m.made)
			m.problems, m.removed = append(m.problems, m.removed[0]), m.removed[1:]
		}
	}
	return kind
}

// recordOf grades a copy of the first version, in which each answer says what it was typed for.
func (m *term) recordOf(a *assignment.Assignment, b *Book) *record.Record {
	nb := sourceOf(m.handedOut).Release()
	for i, p := range m.handedOut {
		nb.Cells[2*i+1].Source = strings.Replace(nb.Cells[2*i+1].Source, "YOUR ANSWER HERE", fmt.Sprint(100+p.id), 1)
	}
	a.Earlier = b.Earlier()
	work, r := a.Match(nb), &record.Record{Written: map[string]record.Written{}, Renamings: b.Renamings()}
	for i, c := range a.Cells {
		if c.IsTest() {
			r.Outcomes = append(r.Outcomes, judge.Outcome{Name: c.Name, Verdict: judge.Passed})
		} else if c.IsManual() {
			text := work.Written(i).Text
			r.Written[c.Name] = record.Written{Text: text, Digest: record.Digest(text)}
		}
	}
	return r
}

func (m *term) grade(told Told, edits ...Edit) ([]Row, error) {
	a := sourceOf(m.problems)
	b, err := Open(m.dir, a, students, told, io.Discard)
	if err != nil {
		return nil, err
	}
	for _, e := range edits {
		_, err := b.Edit(e)
		m.check(err)
	}
	var rows []Row
	r := m.recordOf(a, b)
	for _, s := range students {
		rows = append(rows, b.Row(s, r))
	}
	return rows, b.Write(rows)
}

var asked = regexp.MustCompile(`(?m)^  (\w+): is it now`)

// answer grades a source that may raise questions, and reports whether it did.
func (m *term) answer(before []problem) bool {
	files := func() string { return m.read(GradesFile) + m.read(MarksFile) + m.read(stateFile) }
	unchanged, told := files(), Told{}
	_, err := m.grade(nil)
	if err == nil {
		return false
	}
	if files() != unchanged {
		m.t.Fatalf("the folder has changed, although %v", err)
	}
	for _, p := range before {
		isAsked := slices.ContainsFunc(asked.FindAllStringSubmatch(err.Error(), -1), func(q []string) bool {
			return q[1] == p.name
		})
		if isAsked || strings.Contains(err.Error(), "another assignment") {
			told[p.name] = ""
			if at := slices.IndexFunc(m.problems, func(now problem) bool { return now.id == p.id }); at >= 0 {
				told[p.name] = m.problems[at].name
			}
		}
	}
	_, err = m.grade(told)
	m.check(err)
	return true
}

// verify also allows that an answer is not found, or that the marks of a problem which was put back
// stay aside. A person then marks it, and nothing is wrong.
func (m *term) verify(isPlain bool) {
	rows, err := m.grade(nil)
	m.check(err)
	for _, row := range rows {
		for i, p := range m.problems {
			item, want := row.Items[i], m.want[place{row.ID, fmt.Sprint(p.id)}]
			if item.Mark.Value != want && (isPlain || item.Mark.Value != "" ||
				!strings.Contains(m.read(MarksFile), removedTag)) {
				m.t.Fatalf("%s has %q for %+v, want %q\n%s", row.ID, item.Mark.Value, p, want, m.read(MarksFile))
			}
			text := row.Record.Written[p.name].Text
			wasAsked := p.kind != "TEST" && slices.ContainsFunc(m.handedOut, func(first problem) bool {
				return first.id == p.id
			})
			if !strings.HasSuffix(text, fmt.Sprint(100+p.id)) &&
				(text != "" && p.kind == "NUMBER" || wasAsked && (isPlain || text != "")) {
				m.t.Fatalf("the answer to %+v is taken to be %q", p, text)
			}
			if isPlain && item.Mark.Changed {
				m.t.Fatalf("%+v: %s", p, row.Status())
			}
		}
	}
}

// mark gives a mark that is still lacking, in a place where the problems are as given.
func (m *term) mark(t *rapid.T, problems []problem, give func(student, column, value string)) {
	p, student := rapid.SampledFrom(problems).Draw(t, "problem"),
		rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "student")
	if key := (place{student, fmt.Sprint(p.id)}); m.want[key] == "" {
		m.want[key] = fmt.Sprint(float64(len(m.want)+1) / 4)
		give(student, p.name, m.want[key])
	}
}

// Each week the lecturer marks, and edits the source. A mark must never count for another question,
// and one plain edit must raise no question and lose nothing.
func TestMarksFollowTheirQuestion(t *testing.T) {
	if err := flag.Set("rapid.seed", "25"); err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		m := &term{desk: &desk{t: t, dir: dir}, want: map[place]string{}, made: 3}
		m.check(err)
		m.check(os.Mkdir(filepath.Join(dir, record.Folder), 0o777))
		for id := range 4 {
			m.problems = append(m.problems, newProblem(t, id))
		}
		m.handedOut = slices.Clone(m.problems)
		onPage := func(renamings *int) func(student, column, value string) {
			return func(student, column, value string) {
				_, err := m.grade(nil, Edit{Owner: student, Column: column, Value: value, Renamings: renamings})
				m.check(err)
			}
		}
		for _, s := range students {
			onPage(nil)(s.ID, Comment, "Hello")
		}
		isPlain := true
		for range 3 {
			m.mark(t, m.problems, onPage(nil))
			m.mark(t, m.problems, m.open(MarksFile).set)
			m.verify(isPlain)
			m.mark(t, m.problems, m.open(GradesFile).set) // not yet taken in when the source changes
			before, kind := slices.Clone(m.problems), ""
			b, err := Open(dir, sourceOf(before), students, nil, io.Discard)
			m.check(err)
			tab := b.Renamings()
			edits := rapid.IntRange(1, 3).Draw(t, "edits")
			for range edits {
				kind = m.edit(t)
			}
			if m.answer(before) && edits == 1 {
				t.Fatalf("a question after just one edit: %s", kind)
			}
			isPlain = isPlain && edits == 1 && kind != "put back"
			m.verify(isPlain)
			if isPlain {
				m.mark(t, before, onPage(&tab))
				m.verify(isPlain)
			}
		}
	})
}
