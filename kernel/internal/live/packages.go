package live

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/scratch/replay"
)

var (
	qualified = regexp.MustCompile(`(?:^|[^\w.]|\.\.\.)([a-z]\w*)\.([A-Z]\w*)`)
	imports   = regexp.MustCompile(`\bimport\s*(?:\([^)]*\)|[^"\n]*"[^"\n]*")`)
	quoted    = regexp.MustCompile("\"([^\"\n]+)\"|`([^`\n]+)`")
	// useless matches the packages that could do nothing in a page.
	useless = regexp.MustCompile(`^(?:net|net/(?:http|rpc|smtp)(?:/.*)?|os/(?:exec|signal|user)|plugin|C|unsafe|github.com/janpfeifer/gonb/.*)$`)
)

// mentions are the packages that published cells may mean: each `name.Member` and each imported path.
func mentions(chapters []Chapter) (members, paths []string) {
	for _, chapter := range chapters {
		for _, cell := range chapter.Cells {
			for _, m := range qualified.FindAllStringSubmatch(cell.Source, -1) {
				members = append(members, m[1]+"."+m[2])
			}
			for _, declaration := range imports.FindAllString(cell.Source, -1) {
				paths = append(paths, stringsIn(declaration)...)
			}
		}
	}
	slices.Sort(members)
	slices.Sort(paths)
	return slices.Compact(members), slices.Compact(paths)
}

func stringsIn(source string) (texts []string) {
	for _, m := range quoted.FindAllStringSubmatch(source, -1) {
		texts = append(texts, m[1]+m[2])
	}
	return texts
}

// coursePack adds lib and whatever else the chapters mention. A package that is withheld stays out,
// with all that import it.
func (s *Site) coursePack(ctx context.Context, c course.Course, chapters []Chapter) (load, error) {
	fingerprint, err := c.Fingerprint()
	if err != nil {
		return nil, err
	}
	members, paths := mentions(chapters)
	withheld := chapters[0].Withheld
	inputs := slices.Concat([]string{fingerprint, fmt.Sprint(withheld), replay.ZonesPath}, standard, members, paths)
	return s.cachedPack(ctx, "packages", inputs, func(string) (disk, []string, error) {
		builder, err := gobuild.Open(ctx, c, gobuild.Options{Env: wasi, Trim: true})
		if err != nil {
			return nil, nil, err
		}
		archives, warnings, err := compileAll(ctx, builder, choose(builder.Index(), c, members, paths), withheld)
		if err != nil {
			return nil, nil, err
		}
		d, err := diskOf(ctx, builder, archives)
		if err == nil {
			d.addDocs(pkgindex.Package{Path: "builtin", Dir: filepath.Join(s.goTool.Root, "src", "builtin")})
		}
		return d, warnings, err
	})
}

func choose(index *pkgindex.Index, c course.Course, members, imported []string) []string {
	paths := append(slices.Clone(imported), replay.ZonesPath)
	for _, member := range members {
		name, member, _ := strings.Cut(member, ".")
		paths = append(paths, slices.DeleteFunc(index.Candidates(name), func(path string) bool { return !index.Exports(path, member) })...)
	}
	packages, _ := c.Packages() // it fails only where Fingerprint does
	for _, p := range packages {
		if strings.HasPrefix(p.Path, course.LibPath+"/") && !p.Internal() {
			paths = append(paths, p.Path)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return useless.MatchString(path) || index.Name(path) == "" })
}

// compileAll returns the archives of the packages that can be published, and a warning for each other.
func compileAll(ctx context.Context, builder *gobuild.Builder, paths, withheld []string) (
	all gobuild.Archives, warnings []string, err error) {
	_, _ = builder.Archives(ctx, paths...) // all at once is quicker; the loop finds which one failed
	all = gobuild.Archives{}
	for _, path := range paths {
		archives, err := builder.Archives(ctx, path)
		for _, other := range withheld {
			if _, ok := archives[other]; ok {
				err = fmt.Errorf("some of %s is withheld", other)
			}
		}
		switch {
		case ctx.Err() != nil:
			return nil, nil, context.Cause(ctx)
		case err != nil:
			warnings = append(warnings, fmt.Sprintf("cells in the page cannot use %s: %v", path, err))
		default:
			maps.Copy(all, archives)
		}
	}
	return all, warnings, nil
}

// diskOf holds the archives that the tools' pack lacks, the index by which a name finds its package, and
// the documentation.
func diskOf(ctx context.Context, builder *gobuild.Builder, archives gobuild.Archives) (disk, error) {
	common, err := builder.Archives(ctx, standard...)
	if err != nil {
		return nil, err
	}
	d := disk{}
	for path, archive := range archives {
		if _, ok := common[path]; !ok {
			if err := d.addArchive(path, archive.File); err != nil {
				return nil, err
			}
		}
	}
	// With all of the standard names, one that the page lacks is refused, and not taken for another.
	index := builder.Index().Export(func(path string) bool {
		return archives[path].File != "" || builder.IsStandard(path)
	})
	for _, p := range index {
		if archives[p.Path].File != "" || common[p.Path].File != "" {
			d.addDocs(p)
		}
	}
	d["/index.json"], err = json.Marshal(index)
	return d, err
}
