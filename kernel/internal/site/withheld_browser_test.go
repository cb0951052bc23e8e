//go:build e2e

package site_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"lectern/kernel/internal/site"
	"lectern/kernel/internal/testenv"
)

func TestNothingPrivateIsInALivePack(t *testing.T) {
	m := newMessy(t, 3)
	options := m.options()
	options.Live = true
	m.exportsInEveryWay(options)
	m.export(options)
	packs := strings.Join(regexp.MustCompile(`(?s)<pack>.*?</pack>`).FindAllString(m.unpacked("notes"), -1), "")
	m.expect(packs, inSource)
	for _, way := range ways {
		m.expect(packs, inData+way[1])
	}
}

func TestNothingPrivateIsInAPDF(t *testing.T) {
	testenv.Need(t, "chromium")
	m := newMessy(t, 4)
	for _, options := range []site.Options{{}, {NoSolutions: true}, {SpeakerNotes: true}, {NoSolutions: true, SpeakerNotes: true}} {
		options.Sources, options.Out, options.NoRun, options.SingleFile = m.options().Sources, m.path(
			"book.pdf",
		), true, true
		m.export(options)
		text, err := exec.Command(testenv.Need(t, "pdftotext"), options.Out, "-").Output()
		m.check(err)
		m.holdsOnlyWhatItMay(string(text), options)
	}
}
