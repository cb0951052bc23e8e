package effects

import (
	_ "embed"
	"go/types"
	"strings"
	"sync"

	"lectern/kernel/internal/scratch/typecheck"
)

// Traits say what code may do beyond the notebook's variables.
type Traits uint16

// The traits.
const (
	Process    Traits = 1 << iota // it may hand something to a goroutine or a package, or change their state
	Sees                          // it depends on the process, and leaves it as it is
	Waits                         // it waits or logs, which matters only once the process holds something
	Lasting                       // what it leaves in the process outlives its goroutines
	Everywhere                    // it changes what any statement may depend on, such as os.Stdout
	Timer                         // it may wake a goroutine with no other's help
	Disk                          // it reads or writes files, or anything else outside the process
	Outside                       // it changes something there
	Input                         // it reads standard input
	Chance                        // it uses random numbers, the clock or the order of a map, which a replay repeats
	Clock
	Racy     // its outcome may depend on how goroutines are scheduled
	Unsure   // it may come out otherwise for a reason that a replay cannot repeat
	Foreign  // it calls a package that may keep what it is given
	Stateful // code that it puts into a value may change something when it is called

	// Anything is what an unknown package may do.
	Anything = Process | Lasting | Timer | Disk | Outside | Unsure | Foreign
)

var traitsOfKind = map[string]Traits{
	"stateless":  0,
	"chance":     Chance,
	"clock":      Chance | Clock,
	"input":      Chance | Input,
	"unsure":     Unsure,
	"waits":      Waits,
	"sees":       Sees,
	"process":    Process,
	"timer":      Process | Timer,
	"setting":    Process | Timer | Lasting,
	"everywhere": Process | Timer | Lasting | Everywhere,
	"loads":      Sees | Disk | Unsure,
	"writes":     Sees | Disk | Unsure | Outside,
}

// The kinds of function that leave their arguments as they are. Any other may change them, and keep them.
const (
	prints = "prints" // it keeps nothing of them
	reads  = "reads"  // its result holds no more of them than their elements, or a func that reads them later
	sorts  = "sorts"  // like reads, but for its first argument or its receiver
)

//go:embed library.txt
var libraryText string

type libraryTables struct {
	traits    map[string]Traits
	arguments map[string]string
}

var library = sync.OnceValue(func() libraryTables {
	tables := libraryTables{map[string]Traits{}, map[string]string{}}
	for line := range strings.Lines(libraryText) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		names := []string{words[1]}
		if len(words) > 2 {
			names = strings.Fields(words[1] + "." + strings.Join(words[2:], " "+words[1]+"."))
		}
		for _, name := range names {
			if traits, ok := traitsOfKind[words[0]]; ok {
				tables.traits[name] = traits
			} else {
				tables.arguments[name] = words[0]
			}
		}
	}
	return tables
})

// Known returns the traits of a package's member, named as in "os.File.Close", and whether the table has them.
func Known(name string) (Traits, bool) {
	for {
		if traits, ok := library().traits[name]; ok {
			return traits, true
		}
		dot := strings.LastIndex(name, ".")
		if dot < 0 {
			return Anything, false
		}
		name = name[:dot]
	}
}

// fullName names a package's member as the table does.
func fullName(object types.Object) string {
	return object.Pkg().Path() + "." + memberName(object)
}

// memberName is "T.M" for a method, and otherwise the object's name.
func memberName(object types.Object) string {
	if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil {
		if owner := namedIn(method.Signature().Recv().Type()); owner != nil {
			return owner.Obj().Name() + "." + object.Name()
		}
	}
	return strings.TrimSuffix(object.Name(), typecheck.Mark)
}

// namedIn returns the T of T or *T, or nil.
func namedIn(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}
