//go:build e2e

package live_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

const saysUnloaded = `document.querySelector('.unloaded')?.checkVisibility()`

// Canvas's Files serves small pages and style sheets itself, and redirects the rest to its store of files.
func TestAHostThatRedirectsScripts(t *testing.T) {
	d := lecture(t, "--slides")
	d.lectern("export", "notebooks", "-o", "notes/whole.html", "--single-file", "--no-run")
	files := http.FileServer(http.Dir(filepath.Join(d.dir, "notes")))
	store := httptest.NewServer(files)
	defer store.Close()
	canvas := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		limit := map[string]int64{".html": 128 << 10, ".css": 64 << 10}[filepath.Ext(r.URL.Path)]
		info, err := os.Stat(filepath.Join(d.dir, "notes", r.URL.Path))
		if err == nil && info.Size() >= limit {
			http.Redirect(w, r, store.URL+r.URL.Path, http.StatusFound)
			return
		}
		files.ServeHTTP(w, r)
	}))
	defer canvas.Close()

	r := newReader(t, store.URL+"/a.html")
	r.Require(`!` + saysUnloaded)
	deck := r.text(`[...document.querySelectorAll('.over a')].find(a => a.innerText.toLowerCase() == 'slides').pathname`)
	for _, page := range []string{"/a.html", deck} {
		r.visit(canvas.URL + page)
		r.Require(saysUnloaded)
	}
	r.visit(canvas.URL + "/whole.html")
	r.Require(`document.querySelector('.copy') && !` + saysUnloaded)

	d.write("ps.nb.go", assignment)
	d.write("words.txt", "four")
	d.lectern("assign", "ps.nb.go", "-o", "out", "--live")
	r.visit(d.address("out/ps.html"))
	r.await(`document.querySelector('.live-homework')`)
	r.Require(`!document.querySelector('input[type=file]').accept && !` + saysUnloaded) // iOS knows no .ipynb
	d.check(os.RemoveAll(filepath.Join(d.dir, "out/live")))
	r.visit(d.address("out/ps.html"))
	r.Require(saysUnloaded)
}

func TestTimeZones(t *testing.T) {
	r := newReader(t, lecture(t).address("notes/a.html"))
	const load = "tokyo, _ := time.LoadLocation(\"Asia/Tokyo\")\nfmt.Println(time.Unix(0, 0).In(tokyo).Hour())"
	r.want("9", -1, load)
	r.want("9", -1, "%%\n"+load)
}
