package stdinwatch

import "context"

// Lines are input that needs no question, such as lectern's own standard input. A line that one cell
// was offered and did not read is still there for the next.
type Lines struct {
	Read func(context.Context) (string, error)

	peeked *string
}

type linesKey struct{}

// WithLines tells [Serve] that the front of the cells run under ctx answers with lines.Next.
func WithLines(ctx context.Context, lines *Lines) context.Context {
	return context.WithValue(ctx, linesKey{}, lines)
}

// Next uses up a line.
func (l *Lines) Next(ctx context.Context) (string, error) {
	line, err := l.peek(ctx)
	l.peeked = nil
	return line, err
}

func (l *Lines) peek(ctx context.Context) (string, error) {
	if l.peeked == nil {
		line, err := l.Read(ctx)
		if err != nil {
			return "", err
		}
		l.peeked = &line
	}
	return *l.peeked, nil
}
