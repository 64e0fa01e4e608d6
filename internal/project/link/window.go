package link

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
)

// FindPlayer returns the player that lies beside a program, under its own name or the one that "go install" gives it.
func FindPlayer(editor string) (string, error) {
	editor = disk.RealPath(editor)
	suffix := ""
	if runtime.GOOS == "windows" {
		suffix = ".exe"
	}
	for _, name := range []string{"towersmith-game", "game"} {
		path := filepath.Join(filepath.Dir(editor), name+suffix)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path, nil
		}
	}
	return "", fmt.Errorf("the program that plays games, towersmith-game%s, is not beside the editor in %s. "+
		`Copy it there. From the source, "make build" or "go install ./cmd/..." makes both`, suffix, filepath.Dir(editor))
}

// A Window is the editor's end of the link: one running player. No method waits for it.
type Window struct {
	process *os.Process
	// newest holds the content that has yet to be sent. Versions between are passed over.
	newest chan *content.Project
	closed atomic.Bool
}

// Open starts a player on a stage. When it ends, ended is called on another goroutine:
// with nil if it was closed, and else with an error that holds what it printed.
func Open(player string, project *content.Project, stage string, ended func(error)) (*Window, error) {
	cmd, printed := exec.Command(player, "--"+Flag, "--stage="+stage), &tail{}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = printed, printed, time.Second
	// The system closes the pipe however the editor ends, and the player ends with it.
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("can't start the player: %w", err)
	}
	w, gone := &Window{process: cmd.Process, newest: make(chan *content.Project, 1)}, make(chan struct{})
	go func() {
		s := sender{to: gob.NewEncoder(input)}
		for s.send(project) == nil { // Wait tells why a write failed
			select {
			case project = <-w.newest:
			case <-gone:
				return
			}
		}
	}()
	go func() {
		err := cmd.Wait()
		close(gone)
		if err == nil || w.closed.Load() {
			ended(nil)
		} else {
			ended(errors.New(strings.TrimSpace(fmt.Sprintf("The game ended (%v).\n%s", err, printed.excerpt()))))
		}
	}()
	return w, nil
}

// Show gives the game edited content. It is for one goroutine alone.
func (w *Window) Show(project *content.Project) {
	select {
	case <-w.newest:
	default:
	}
	w.newest <- project
}

// Close ends the game, even one that hangs. It has nothing to save.
func (w *Window) Close() {
	w.closed.Store(true)
	_ = w.process.Kill() // it may have ended already
}

// mostPrinted is how many bytes of the player's output are kept.
const mostPrinted = 64 << 10

// A tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[max(len(t.text)-mostPrinted, 0):]
	return len(p), nil
}

var panicLine = regexp.MustCompile(`(?m)^(panic: |fatal error: |SIG[A-Z]+: )`)

// excerpt returns the last lines, or all from a panic on.
func (t *tail) excerpt() string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(t.text), "?"))
	if at := panicLine.FindStringIndex(text); at != nil {
		return text[at[0]:]
	}
	lines := strings.Split(text, "\n")
	return strings.Join(lines[max(len(lines)-8, 0):], "\n")
}
