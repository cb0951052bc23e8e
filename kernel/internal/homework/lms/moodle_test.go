package lms

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"lectern/kernel/internal/homework/sheet"
)

// A held is what Moodle holds of one student. The stand-in below follows next in importgradeslib.php
// and process_import_grades in locallib.php, of mod/assign/feedback/offline.
type held struct {
	grade, comment string
	modified       time.Time // zero if there is no record
}

func download(t *testing.T, h held, spell func(time.Time) string) *sheet.Roster {
	moment := "-"
	if !h.modified.IsZero() {
		moment = spell(h.modified)
	}
	header := "Идентификатор,Полное имя,Статус,Оценка,Максимальная оценка,Оценка может быть изменена," +
		"Последнее изменение (ответ),Последнее изменение (оценка),Отзыв в виде комментария"
	row := []string{"Участник501", "Имя Фамилия", "Ответы для оценки", h.grade, "2,00", "Да", "-", moment, h.comment}
	table, err := sheet.Parse("worksheet.csv", sheet.FormatVerbatim([][]string{strings.Split(header, ","), row}))
	if err != nil {
		t.Fatal(err)
	}
	roster, err := table.Roster()
	if err != nil {
		t.Fatal(err)
	}
	return roster
}

func (h *held) upload(t *testing.T, roster *sheet.Roster, points float64, comment string) (notes []string) {
	g := &Grades{Max: 2, All: []Grade{{Student: roster.IDs[0], Points: points, Comment: comment}}}
	row := records(t, g.MoodleSheet(roster), 1)[0]
	moment, _ := time.Parse("2006-01-02 15:04", row[7]) // strtotime reads no month but in English
	if h.modified.After(moment.Add(time.Minute)) {
		return g.Notes
	}
	if grade, _ := strconv.ParseFloat(row[3], 64); grade != 0 {
		h.grade = fmt.Sprintf("%.5f", math.Round(grade*1e5)/1e5)
	}
	h.comment, h.modified = row[8], time.Date(2031, time.March, 3, 21, 5, 40, 0, time.UTC)
	return g.Notes
}

func TestGradesGetThroughMoodlesImporter(t *testing.T) {
	for _, layout := range []string{
		"понедельник, 2 марта 2006, 15:04", "Понедельник, 02 Март 2006 г., 15:04", "Montag, 2. März 2006, 15:04",
		"martes, 2 de marzo de 2006, 15:04", "Monday, 2 January 2006, 3:04 PM", "Monday, January 2, 2006, 3:04\u202fPM",
	} {
		spell := func(moment time.Time) string { return moment.Format(layout) }
		h := &held{comment: "Seen."}
		for _, step := range []struct {
			points         float64
			comment, wants string
		}{
			{0, "proof: a<b", "0.00000 Seen.<p>proof: a&lt;b</p>"},
			{1.5, "Better.\nproof: a<b", "1.50000 Seen.<p>proof: a&lt;b</p><p>Better.</p>"},
			{0, "Better.\nproof: a<b", "0.00000 Seen.<p>proof: a&lt;b</p><p>Better.</p>"},
		} {
			notes := h.upload(t, download(t, *h, spell), step.points, step.comment)
			if got := h.grade + " " + h.comment; got != step.wants || notes != nil {
				t.Fatalf("%s: Moodle has %q, want %q; %q", layout, got, step.wants, notes)
			}
		}
		stale := download(t, *h, spell)
		h.modified = h.modified.Add(time.Hour)
		if h.upload(t, stale, 2, ""); h.grade != "0.00000" {
			t.Errorf("%s: a grade that was changed after the download is overwritten", layout)
		}
	}
}

func TestStudentsWhomMoodleWillSkipAreNamed(t *testing.T) {
	h := &held{modified: time.Now()}
	notes := h.upload(t, download(t, *h, func(time.Time) string { return "maanantaina 3. marraskuuta 2031, 09:15" }), 1,
		"")
	if h.grade != "" || len(notes) != 1 || !strings.Contains(notes[0], `501 unless you tick "Allow updating records`) {
		t.Errorf("%+v %q", h, notes)
	}
}
