package acceptance

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/runner"
	"lectern/kernel/internal/wire"
)

func startKernel(t *testing.T) *peer.Kernel {
	t.Helper()
	lectern := prepared(t)
	t.Parallel()
	k, err := peer.Lectern(lectern).Start(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(k.Close)
	return k
}

// ask sends a request written in JSON, and compares the fields of the reply that want names.
func ask(t *testing.T, k *peer.Kernel, channel wire.Channel, request, content, want string) {
	t.Helper()
	reply, err := k.Call(t.Context(), wire.New(channel, request+"_request", json.RawMessage(content)), nil)
	var got, wanted map[string]any
	if err := errors.Join(err, reply.Decode(&got), json.Unmarshal([]byte(want), &wanted)); err != nil {
		t.Fatal(err)
	}
	for field := range wanted {
		if diff := cmp.Diff(wanted[field], got[field]); diff != "" || reply.Channel != channel {
			t.Errorf("%s %s, answered on %s: %s: %s", request, content, reply.Channel, field, diff)
		}
	}
}

func shows(t *testing.T, k *peer.Kernel, code, want string) {
	t.Helper()
	if outputs, err := k.Run(t.Context(), code); err != nil || runner.Transcript(outputs) != want {
		t.Errorf("%s: got %q, %v; want %q", code, runner.Transcript(outputs), err, want)
	}
}

func TestEveryRequestIsAnswered(t *testing.T) {
	k := startKernel(t)
	for _, c := range [][3]string{
		{"execute", `{"code": "// a"}`, `{"status": "ok", "execution_count": 1, "user_expressions": {}, "payload": []}`},
		{"execute", `{"code": "!true", "store_history": false}`, `{"status": "ok", "execution_count": 1}`},
		{"execute", `{"code": "// hidden", "silent": true}`, `{"execution_count": 1}`},
		{"execute", `{"code": "% "}`, `{"status": "error", "ename": "CommandError", "execution_count": 2}`},
		{"execute", `{"code": "// a"}`, `{"execution_count": 3}`},
		{"execute", `{"code": "!false", "store_history": false}`, `{"status": "error", "ename": "CommandError"}`},
		{"execute", `{"code": 5}`, `{"status": "error"}`},
		{"history", `{"hist_access_type": "tail", "n": 2}`, `{"history": [[1, 2, "% "], [1, 3, "// a"]]}`},
		{"history", `{"hist_access_type": "range", "start": 1, "stop": 2, "output": true}`, `{"history": [[1, 1, ["// a", null]]]}`},
		{"history", `{"hist_access_type": "search", "pattern": "/*a", "unique": true}`, `{"history": [[1, 3, "// a"]]}`},
		{"is_complete", `{"code": "if x {\n\tfor {"}`, `{"status": "incomplete", "indent": "\t\t"}`},
		{"is_complete", `{"code": "f(x)"}`, `{"status": "complete"}`},
		{"is_complete", `{"code": "f x"}`, `{"status": "invalid"}`},
		{"comm_info", `{}`, `{"status": "ok", "comms": {}}`},
		{"complete", `{"code": "% \n!", "cursor_pos": 99}`, `{"status": "ok"}`},
		{"no_such", `{}`, `{"status": "error"}`},
	} {
		ask(t, k, wire.Shell, c[0], c[1], c[2])
	}
}

// complete presses Tab at the end of the code.
func complete(t *testing.T, k *peer.Kernel, code string) (completion wire.CompleteReply) {
	t.Helper()
	// gopls gives up on a question that comes while it is still reading the standard library.
	for deadline := time.Now().Add(2 * time.Minute); len(completion.Matches) == 0 && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		reply, err := k.Call(t.Context(), wire.New(wire.Shell, "complete_request", wire.Cursor{Code: code, Pos: len([]rune(code))}), nil)
		must(t, errors.Join(err, reply.Decode(&completion)))
	}
	return completion
}

func TestCompletionAndInspectionCountCodePoints(t *testing.T) {
	k := startKernel(t)
	const code = "%%\n_ = \"🎲я\"; strings.ToUp"
	shows(t, k, `import "strings"`, "")
	completion, end := complete(t, k, code), len([]rune(code))
	if !slices.Contains(completion.Matches, "ToUpper") || completion.Start != end-len("ToUp") || completion.End != end {
		t.Errorf("got %+v", completion)
	}
	reply, err := k.Call(t.Context(), wire.New(wire.Shell, "inspect_request", wire.Cursor{Code: code + `per("")`, Pos: end}), nil)
	if err != nil || !strings.Contains(string(reply.Content), "func ToUpper(s string) string") {
		t.Errorf("got %s, %v", reply.Content, err)
	}
}

func TestRunAllStopsAtTheFirstError(t *testing.T) {
	k := startKernel(t)
	for stop, want := range map[bool]string{true: "aborted", false: "ok"} {
		first := wire.New(wire.Shell, "execute_request", wire.ExecuteRequest{Code: "!sleep 1; false", StopOnError: stop})
		if err := k.Send(first); err != nil {
			t.Fatal(err)
		}
		if reply, err := k.Execute(t.Context(), "!true", nil); err != nil || reply.Status != want {
			t.Errorf("stop_on_error %v: the next cell got %q, %v", stop, reply.Status, err)
		}
		shows(t, k, "!echo again", "again\n")
	}
}

func TestControlIsServedWhileACellRuns(t *testing.T) {
	k := startKernel(t)
	for _, interrupt := range []func(){
		func() { ask(t, k, wire.Control, "interrupt", `{}`, `{"status": "ok"}`) },
		func() { ask(t, k, wire.Shell, "interrupt", `{}`, `{"status": "ok"}`) }, // as older VS Code sends it
		func() { _ = k.Process.Signal(syscall.SIGINT) },
	} {
		running, ended := make(chan bool, 1), make(chan wire.ExecuteReply)
		go func() {
			reply, _ := k.Execute(t.Context(), "%%\nprintln()\nfor { time.Sleep(time.Second) }", func(m wire.Message) {
				if m.Header.Type == "stream" {
					running <- true
				}
			})
			ended <- reply
		}()
		<-running
		ask(t, k, wire.Control, "kernel_info", `{}`, `{"status": "ok", "implementation": "lectern"}`)
		interrupt()
		if reply := <-ended; reply.Name != engine.Interrupted || !strings.Contains(fmt.Sprint(reply), "line 3") {
			t.Errorf("got %+v", reply)
		}
	}
	ask(t, k, wire.Control, "shutdown", `{"restart": true}`, `{"status": "ok", "restart": true}`)
	<-k.Exited
	nothingOutlives(t, k.TempDir, 30*time.Second)
}

func TestReadingStdinPrompts(t *testing.T) {
	k := startKernel(t)
	const code = "%%\nfmt.Print(\"n? \")\nvar n int\n_, err := fmt.Scan(&n)\nfmt.Print(2*n, err)"
	shown := ""
	_, err := k.Call(t.Context(), wire.New(wire.Shell, "execute_request", wire.ExecuteRequest{Code: code, AllowStdin: true}), func(m wire.Message) {
		if o, ok := m.Output(); ok {
			shown += o.Text
		} else if m.Header.Type == "input_request" {
			_ = k.Send(m.Child(wire.Stdin, "input_reply", wire.InputReply{Value: "21"}))
		}
	})
	if err != nil || shown != "n? 42 <nil>" {
		t.Errorf("got %q, %v", shown, err)
	}
	shows(t, k, code, "n? 0 EOF")
}

func TestAFloodIsCappedWithANotice(t *testing.T) {
	k := startKernel(t)
	outputs, err := k.Run(t.Context(), "%%\nfor i := range 500000 { fmt.Println(i) }")
	text := runner.Transcript(outputs)
	if err != nil || !strings.HasPrefix(text, "0\n1\n2\n") || len(text) > engine.MaxText+200 || !strings.HasSuffix(text, "the rest of its text is left out\n") {
		t.Errorf("%v; %d bytes that end in %q", err, len(text), text[max(0, len(text)-100):])
	}
}

func TestABadSignatureIsDropped(t *testing.T) {
	k := startKernel(t)
	forged := k.Connection
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	// A client without a key reads every answer, so silence means that none came.
	forged.Key = ""
	if client, err := wire.Dial(ctx, forged, nil); err == nil {
		client.Close()
		t.Error("an unsigned request was answered")
	}
	shows(t, k, "!echo alive", "alive\n")
}

func TestAKilledKernelLeavesNothingBehind(t *testing.T) {
	k := startKernel(t)
	shows(t, k, "!true", "")
	awaitProcess(t, k.TempDir, "gopls\x00-listen")
	_ = k.Process.Kill()
	nothingOutlives(t, k.TempDir, 30*time.Second)
}

func TestCompletionInTheHeadOfALoop(t *testing.T) {
	k := startKernel(t)
	shows(t, k, "type Node struct{ Next *Node }\nhead := &Node{}", "")
	if got := complete(t, k, "for n := head; n != nil; n = n.N").Matches; !slices.Equal(got, []string{"Next"}) {
		t.Errorf("got %q", got)
	}
}
