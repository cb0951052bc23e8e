// Package agreement has only tests. They play whole sessions with plugins, without them, as the page does and in the
// grader, and hold each to the same cells as a plain Go program, which shares no code with any of them.
package agreement
