package live

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"lectern/kernel/internal/toolchain"
)

// The planner is built from a hand-kept list of embedded folders, which a new import would outdate.
func TestThePlannerHasAllThatItImports(t *testing.T) {
	goTool, err := toolchain.FindGo()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := writeAll(dir, plannerSource()); err != nil {
		t.Fatal(err)
	}
	if _, err := (&Site{goTool: goTool}).goFor(t.Context(), dir, "list", "-deps", plannerPath, stagePath, tracerPath); err != nil {
		t.Error(err)
	}
}

func TestThePageHasAllThatEveryProgramLinks(t *testing.T) {
	goTool, err := toolchain.FindGo()
	if err != nil {
		t.Fatal(err)
	}
	standardIn := func(paths ...string) []string {
		list := []string{"list", "-deps", "-f", "{{if .Standard}}{{.ImportPath}}{{end}}"}
		listed, err := (&Site{goTool: goTool}).goFor(t.Context(), ".", append(list, paths...)...)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(listed)
	}
	present := standardIn(standard...)
	for _, path := range standardIn(stagePath) {
		if !slices.Contains(present, path) {
			t.Errorf("the list called standard lacks %s", path)
		}
	}
}

func TestAnyBytesSurviveAsAScript(t *testing.T) {
	var data []byte
	for _, unit := range rand.New(rand.NewPCG(1, 2)).Perm(1 << 16) {
		data = binary.LittleEndian.AppendUint16(data, uint16(unit))
	}
	script := asScript(data)
	units := make([]uint16, len(script)/2)
	if _, err := binary.Decode(script, binary.LittleEndian, units); err != nil {
		t.Fatal(err)
	}
	text, ok := strings.CutPrefix(string(utf16.Decode(units)), "\ufeff"+handOver+`"`) // as a browser decodes it
	if text = strings.TrimSuffix(text, `"`); !ok || strings.ContainsAny(text, "\"\\\n\r") {
		t.Fatal("the script is not one plain string")
	}
	var back []byte
	for units = utf16.Encode([]rune(text)); len(units) > 0; units = units[1:] {
		if units[0] == escape {
			units = units[1:]
			units[0] ^= flip
		}
		back = binary.LittleEndian.AppendUint16(back, units[0])
	}
	if !bytes.Equal(back, data) {
		t.Error("the bytes changed")
	}
}
