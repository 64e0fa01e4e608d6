// Package link joins the editor to a game in a window of its own. The editor
// starts the player as a child, and feeds it the content through its standard input.
package link

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"testing/fstest"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// Flag is the player's flag that makes it read a feed.
const Flag = "from-editor"

// A change leads from one version of the content to the next. The first holds all of it.
type change struct {
	Written map[string][]byte
	Removed []string
}

// A sender remembers what it has sent.
type sender struct {
	to   *gob.Encoder
	sent map[string][]byte
}

func (s *sender) send(project *content.Project) error {
	c, texts := change{Written: map[string][]byte{}}, map[string][]byte{}
	for _, path := range folder.Files(project) {
		text := project.Text(path)
		if old, known := s.sent[path]; !known || !bytes.Equal(old, text) {
			c.Written[path] = text
		}
		texts[path] = text
	}
	for path := range s.sent {
		if _, still := texts[path]; !still {
			c.Removed = append(c.Removed, path)
		}
	}
	s.sent = texts
	if len(c.Written)+len(c.Removed) == 0 {
		return nil
	}
	return s.to.Encode(c)
}

func receive(from *gob.Decoder, project *content.Project) (*content.Project, error) {
	var c change
	if err := from.Decode(&c); err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	for path, text := range c.Written {
		texts[path] = text
		if text == nil { // gob can't tell an empty file from none
			texts[path] = []byte{}
		}
	}
	for _, path := range c.Removed {
		texts[path] = nil
	}
	return project.With(texts), nil
}

// A Feed is the game's end of the link.
type Feed struct {
	newest atomic.Pointer[content.Project]
}

// Follow waits for the first content, and then goes on reading. When the editor
// has gone, in whatever way, ended is called on another goroutine.
func Follow(input io.Reader, ended func()) (*Feed, error) {
	from := gob.NewDecoder(input)
	project, err := content.Load(fstest.MapFS{content.ProjectFile: {}})
	if err == nil {
		project, err = receive(from, project)
	}
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the editor sent nothing to play")
	} else if err != nil {
		return nil, fmt.Errorf("can't read what the editor sent. Are both of one version? (%w)", err)
	}
	feed := &Feed{}
	feed.newest.Store(project)
	go func() {
		defer ended()
		for {
			project, err = receive(from, project)
			if err != nil {
				return
			}
			feed.newest.Store(project)
		}
	}()
	return feed, nil
}

// Project returns the newest content.
func (f *Feed) Project() *content.Project { return f.newest.Load() }
