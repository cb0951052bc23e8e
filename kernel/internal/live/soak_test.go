//go:build e2e && soak

package live_test

import "testing"

func TestSoakEveryChapter(t *testing.T) { checkChapters(t, "[0-9]*.ipynb") }

func TestSoakEveryScratchCase(t *testing.T) { checkScratchCases(t, 1) }

func TestSoakEveryChapterIsAccessible(t *testing.T) { checkAccess(t, "[0-9]*.ipynb") }
