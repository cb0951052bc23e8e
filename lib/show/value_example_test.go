package show_test

import "lectern/lib/show"

type node struct {
	value int
	next  *node
}

func ExampleValue() {
	show.Value("A list", &node{1, &node{2, nil}})
	// Output:
	// A list
	// &{1 &{2 <nil>}}
}

func ExampleNamed() {
	show.Animate("Reversing a list", func() {
		head, previous := &node{1, &node{2, nil}}, (*node)(nil)
		for head != nil {
			head.next, previous, head = previous, head, head.next
			show.Value("Turn an arrow", show.Named("head", head), show.Named("previous", previous))
		}
	})
	// Output:
	// Reversing a list
	// (1/2) Turn an arrow
	// head = &{2 <nil>}
	// previous = &{1 <nil>}
	// (2/2) Turn an arrow
	// head = <nil>
	// previous = &{2 &{1 <nil>}}
}
