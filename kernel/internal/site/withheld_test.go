package site_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"

	"lectern/kernel/internal/handout"
	"lectern/kernel/internal/site"
	"lectern/kernel/internal/testenv"
)

// combinations returns the options with each choice of the flags that they leave open.
func combinations(base site.Options) (all []site.Options) {
	for bits := range 1 << 8 {
		o := base
		for i, flag := range []*bool{&o.NoCourse, &o.Slides, &o.SingleFile, &o.NoSolutions, &o.SpeakerNotes, &o.Trust, &o.KeepGoing, &o.NoRun} {
			*flag = bits>>i&1 == 1
		}
		if !o.SingleFile || !o.Slides && !o.Live {
			all = append(all, o)
		}
	}
	return all
}

var livePack = regexp.MustCompile(`^live/(?:data|packages)\.`)

// unpacked returns the names and contents of all in a folder, with those of its archives and live packs.
func (d desk) unpacked(folder string) string {
	var all strings.Builder
	var packs []string
	for name, text := range d.files(folder) {
		switch {
		case path.Ext(name) == ".zip":
			archive, err := zip.NewReader(strings.NewReader(text), int64(len(text)))
			d.check(err)
			for _, file := range archive.File {
				data, err := fs.ReadFile(archive, file.Name)
				d.check(err)
				all.WriteString(file.Name + "\n" + string(data))
			}
		case strings.HasPrefix(name, "live/cells."):
			all.WriteString(text + d.packsOf(folder, text))
		case livePack.MatchString(name):
			packs = append(packs, path.Base(name))
		default:
			all.WriteString(name + "\n" + text)
		}
	}
	d.expect(all.String(), packs...) // a pack that no page names would not have been read
	return all.String()
}

// packsOf reads a page's packs of data and packages as its worker does.
func (d desk) packsOf(folder, page string) (plain string) {
	for _, list := range regexp.MustCompile(`\[("(?:data|packages)\.[^]]*)\]`).FindAllStringSubmatch(page, -1) {
		var packed []byte
		for name := range strings.SplitSeq(list[1], ",") {
			script, err := os.ReadFile(d.path(folder + "/live/" + strings.Trim(name, `"`)))
			d.check(err)
			units := make([]uint16, len(script)/2)
			_, err = binary.Decode(script, binary.LittleEndian, units)
			d.check(err)
			units = units[len(utf16.Encode([]rune("\ufeffdocument.currentScript.value=\""))) : len(units)-1]
			for ; len(units) > 0; units = units[1:] {
				if units[0] == 1 {
					units = units[1:]
					units[0] ^= 0x4000
				}
				packed = binary.LittleEndian.AppendUint16(packed, units[0])
			}
		}
		decoder, err := zstd.NewReader(nil)
		d.check(err)
		data, err := decoder.DecodeAll(packed[8:][:binary.LittleEndian.Uint32(packed)], nil)
		d.check(err)
		decoder.Close()
		plain += "<pack>" + string(data) + "</pack>"
	}
	return plain
}

// holdsOnlyWhatItMay also requires the words that may be there, which shows that the search can find them.
func (m messy) holdsOnlyWhatItMay(text string, o site.Options) {
	m.Helper()
	for word, want := range map[string]bool{
		secret: false, whisper: o.SpeakerNotes, solved: !o.NoSolutions, inSource: true,
		inData: o.Live || !o.NoCourse && !o.SingleFile,
	} {
		if at := strings.Index(text, word); at >= 0 != want {
			m.Fatalf("%+v: %s is there: %v\n%q", o, word, !want, text[max(0, at-300):min(len(text), at+50)])
		}
	}
}

// exportsInEveryWay writes each export over the last, so that what one leaves behind counts too.
func (m messy) exportsInEveryWay(base site.Options) {
	all := combinations(base)
	m.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for _, options := range all {
		m.export(options)
		m.holdsOnlyWhatItMay(m.unpacked("notes"), options)
	}
}

func TestNothingPrivateIsPublished(t *testing.T) {
	m := newMessy(t, 5)
	m.exportsInEveryWay(m.options())
}

func TestEveryCopyRunsAndHoldsNothingPrivate(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newMessy(t, seed)
			commit := exec.Command(
				"sh",
				"-ec",
				`"$0" init -q; git add -Af; git -c user.name=L -c user.email=l@example.edu commit -qm All`,
				testenv.Need(t, "git"),
			)
			commit.Dir = m.dir
			m.run(commit)
			m.export(m.options())
			var student desk
			var first []string
			for _, source := range []string{m.dir, "file://" + m.dir, m.path("notes")} {
				student = desk{t, t.TempDir()}
				_, err := handout.New(t.Context(), student.dir, handout.Source(source))
				m.check(err)
				m.check(os.RemoveAll(student.path(".lectern")))
				m.holdsOnlyWhatItMay(student.unpacked("."), site.Options{})
				names := slices.Sorted(maps.Keys(student.files(".")))
				if first == nil {
					first = names
				} else if !slices.Equal(names, first) {
					t.Errorf("%s gives %q, and the folder %q", source, names, first)
				}
			}
			m.expect(strings.Join(first, " "), "README.md", " homework/hw.ipynb homework/words.txt ")
			for name, want := range m.printed {
				out, err := exec.Command(testenv.Lectern(t), "run", student.path("notebooks/"+name+".ipynb")).Output()
				if err != nil || !bytes.Equal(out, []byte(want)) {
					t.Errorf("%s prints %q, %v; want %q", name, out, err, want)
				}
			}
		})
	}
}

func TestADryRunSaysWhatAnExportDoes(t *testing.T) {
	m := newMessy(t, 1)
	options := m.options()
	options.NoRun, options.Live, options.DryRun = false, true, true
	before := m.files(".")
	dry := m.export(options)
	if !maps.Equal(before, m.files(".")) || dry.Ran > 0 {
		t.Error("a dry run ran or wrote something")
	}
	report := m.export(m.options())
	if !slices.Equal(dry.Warnings, report.Warnings) {
		t.Errorf("a dry run warns of %q, and an export of %q", dry.Warnings, report.Warnings)
	}
	for line := range strings.Lines(report.Summary) {
		m.expect(dry.Summary, regexp.MustCompile(`and \d+ more\n`).ReplaceAllString(line, ""))
	}
	m.expect(
		dry.Summary,
		"notebooks: 4\n",
		"Go files: 4\n",
		"notebooks/quiz.ipynb",
		"notebooks/9-next.ipynb",
		"speaker's notes: left out",
	)
	m.expect(
		strings.Join(report.Warnings, "\n"),
		"3-needy.ipynb: cell 2: students cannot run it: solutions/flow.go is withheld, since by its name",
		"3-needy.ipynb: cell 2: students cannot run it: later/later.go is withheld, since .lecternignore lists it; "+
			"to release it, add the line !/later/later.go to .lecternignore",
		"cell 3: students cannot run it: marked/marked.go is withheld, since it holds a homework's solutions or answers; put",
		"cell 4: students cannot run it: "+m.data+"/grades.csv is withheld",
		"1-one.ipynb: cell 3: an image is left out: figures/next.svg is withheld",
	)
}

func TestAScriptStandsInForItsNotebookThatGitIgnores(t *testing.T) {
	d := emptyDesk(t)
	d.write(".gitignore", "*.ipynb")
	d.notebook("1-one", prose("# "+secret))
	d.write("notebooks/1-one.nb.go", "// %% [markdown]\n// # One")
	d.export(d.options())
	if all := d.unpacked(
		"notes",
	); strings.Contains(all, secret) ||
		!strings.Contains(d.files("notes")["1-one.html"], "One") {
		t.Error("the page is not the script's")
	}
}

func TestFollowingAWarningReleasesTheFile(t *testing.T) {
	m := newMessy(t, 2)
	m.notebook("4-setup", code("func helper() int { return 1 }", "", "remove-cell"), code("helper()", "1"))
	advice := regexp.MustCompile(`add the line (\S+) to`)
	warnings := strings.Join(m.export(m.options()).Warnings, "\n")
	m.expect(warnings, "4-setup.ipynb: cell 2: students cannot run it: helper comes from cell 1")
	lines := m.files(".")[".lecternignore"]
	for _, found := range advice.FindAllStringSubmatch(warnings, -1) {
		lines += found[1] + "\n"
	}
	m.write(".lecternignore", lines)
	if left := advice.FindAllString(strings.Join(m.export(m.options()).Warnings, "\n"), -1); left != nil {
		t.Errorf("still withheld: %q", left)
	}
	files := m.files("notes")
	m.expect(files["package.later.html"], secret)
	m.expect(files["1-one.html"], secret)
}
