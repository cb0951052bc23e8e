package live

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"

	"lectern/kernel/internal/toolchain"
)

// A disk is files by their absolute path in the browser.
type disk map[string][]byte

const (
	scriptBytes = 1 << 20  // the page shows progress by counting scripts
	window      = 32 << 20 // how far zstd looks back
	escape      = 0x0001
	flip        = 0x4000
)

// write compresses a disk into scripts, since a page that was opened from a file can load nothing else.
// web/live/worker/pack.js reads them.
func (d disk) write(dir, kind string) (pack, error) {
	type entry struct {
		Path string `json:"path"`
		Size int    `json:"size"`
	}
	var index []entry
	var contents [][]byte
	// Backwards, the linker comes just before the larger compiler, near enough for their runtimes to be stored once.
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(d))) {
		index, contents = append(index, entry{path, len(d[path])}), append(contents, d[path])
	}
	listing, _ := json.Marshal(index) // strings and numbers always encode
	plain := slices.Concat(listing, []byte("\n"), slices.Concat(contents...))
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(window), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	packed := encoder.EncodeAll(plain, make([]byte, 8))
	binary.LittleEndian.PutUint32(packed, uint32(len(packed)-8))
	binary.LittleEndian.PutUint32(packed[4:], uint32(len(plain)))
	var names pack
	for part := range slices.Chunk(append(packed, make([]byte, len(packed)%2)...), scriptBytes) {
		script := asScript(part)
		names = append(names, nameFor(kind, script))
		if err := os.WriteFile(filepath.Join(dir, names[len(names)-1]), script, 0o666); err != nil {
			return nil, err
		}
	}
	return names, encoder.Close()
}

// asScript writes bytes, two to a character, as a string in a UTF-16 script. That adds 3%, where base64
// adds 33% on a host that does not compress. Browsers believe the byte order mark over any header.
func asScript(data []byte) []byte {
	units := utf16.Encode([]rune("\ufeff" + handOver + `"`))
	for pair := range slices.Chunk(data, 2) {
		switch unit := binary.LittleEndian.Uint16(pair); {
		case unit == escape, unit == '"', unit == '\\', unit == '\n', unit == '\r', utf16.IsSurrogate(rune(unit)):
			units = append(units, escape, unit^flip)
		default:
			units = append(units, unit)
		}
	}
	script, _ := binary.Append(nil, binary.LittleEndian, append(units, '"')) // numbers always encode
	return script
}

// A pack is the names of a disk's scripts, in order.
type pack []string

// A load is the packs of each of the page's lasting workers, by its name. The planner's are small, so it can help
// a reader to type long before the builder has arrived.
type load map[string][]pack

func (l load) with(other load) load {
	return load{
		"planner": slices.Concat(l["planner"], other["planner"]),
		"builder": slices.Concat(l["builder"], other["builder"]),
	}
}

// writeAll writes a pack for each of the builder's folders, to be unpacked side by side, and one of the rest.
func (d disk) writeAll(dir, kind string) (load, error) {
	packs, rest := load{}, maps.Clone(d)
	for _, share := range []struct{ worker, folder string }{
		{"builder", "/tools/"}, {"builder", "/objects/"}, {"planner", "/"},
	} {
		part := maps.Clone(rest)
		maps.DeleteFunc(part, func(path string, _ []byte) bool { return !strings.HasPrefix(path, share.folder) })
		maps.DeleteFunc(rest, func(path string, _ []byte) bool { return strings.HasPrefix(path, share.folder) })
		if len(part) > 0 {
			scripts, err := part.write(dir, kind)
			if err != nil {
				return nil, err
			}
			packs[share.worker] = append(packs[share.worker], scripts)
		}
	}
	return packs, nil
}

// addArchive adds a compiled package as the two archives that compile -linkobj would write: its types, which are
// all that the planner and the compiler read, and its code, for the linker.
func (d disk) addArchive(importPath, file string) error {
	const magic, header = "!<arch>\n", 60 // which ends in an entry's size, and two more bytes
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if len(data) < len(magic)+header || !bytes.HasPrefix(data, []byte(magic+"__.PKGDEF")) {
		return fmt.Errorf("%s is no archive of Go's", file)
	}
	var size int
	_, err = fmt.Sscan(string(data[len(magic)+header-12:][:10]), &size)
	end := len(magic) + header + size + size%2
	if err != nil || end > len(data) {
		return fmt.Errorf("%s is cut off", file)
	}
	d["/types/"+importPath+".a"] = data[:end]
	d["/objects/"+importPath+".a"] = slices.Concat([]byte(magic), data[end:])
	return nil
}

// cachedPack adds the scripts of a disk to the site. It calls fill, with a folder to work in, only if the
// cache has nothing for the kind and inputs. What fill warns of is kept with the scripts.
func (s *Site) cachedPack(ctx context.Context, kind string, inputs []string,
	fill func(dir string) (d disk, warnings []string, err error)) (load, error) {
	const contentsName = "contents.json"
	var contents struct {
		Packs    load
		Warnings []string
	}
	key := toolchain.Key("live-"+kind, slices.Concat(inputs, []string{format, s.goTool.Identity()})...)
	dir, err := toolchain.Once(ctx, key, func(dir string) error {
		work := filepath.Join(dir, "work")
		defer os.RemoveAll(work)
		if err := os.Mkdir(work, 0o777); err != nil {
			return err
		}
		d, warnings, err := fill(work)
		if err != nil {
			return err
		}
		contents.Warnings = warnings
		if contents.Packs, err = d.writeAll(dir, kind); err != nil {
			return err
		}
		text, _ := json.Marshal(contents) // strings always encode
		return os.WriteFile(filepath.Join(dir, contentsName), text, 0o666)
	})
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(dir, contentsName))
	if err == nil {
		err = json.Unmarshal(text, &contents)
	}
	s.Warnings = append(s.Warnings, contents.Warnings...)
	for _, name := range slices.Concat(slices.Concat(contents.Packs["planner"], contents.Packs["builder"])...) {
		if err == nil && s.Files[Folder+name] == nil {
			s.Files[Folder+name], err = os.ReadFile(filepath.Join(dir, name))
		}
	}
	return contents.Packs, err
}
