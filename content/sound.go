package content

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/synth"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Recording is a WAV, OGG or MP3 file of the sounds folder. It never changes.
type Recording struct {
	path     string
	text     []byte
	problems []Problem
}

// File returns the recording's path from the project's root.
func (r *Recording) File() string { return r.path }

// Bytes returns the file's bytes, which must not be changed.
func (r *Recording) Bytes() []byte { return r.text }

// IsRecording reports whether a path from a project's root is that of a recording.
func IsRecording(file string) bool {
	return strings.HasPrefix(file, string(Sounds)+"/") && !strings.Contains(file, "/.") && clip.IsFile(file)
}

func recordingName(file string) string {
	return norm.NFC.String(strings.TrimPrefix(file, string(Sounds)+"/"))
}

// Recordings lists the project's recordings, by their paths inside the sounds folder.
func (p *Project) Recordings() []string { return slices.Sorted(maps.Keys(p.recordings)) }

// Recording returns the recording that a sound's name means, or nil. The name is
// its path inside the sounds folder. "boom.wav" also stands in for the built-in
// "boom", unless a record does.
func (p *Project) Recording(name string) *Recording {
	if len(p.recordings) == 0 {
		return nil
	}
	if isBuiltinSound(name) && p.Lookup(Sounds, name) == nil {
		for _, ext := range []string{".wav", ".ogg", ".mp3", ".WAV", ".OGG", ".MP3"} {
			if r := p.recordings[name+ext]; r != nil {
				return r
			}
		}
	}
	return p.recordings[norm.NFC.String(name)]
}

func isBuiltinSound(name string) bool { return slices.Contains(synth.Builtins(), name) }

func loadRecording(fsys fs.FS, file string) *Recording {
	text, err := readFile(fsys, file, clip.MaxBytes)
	if err != nil {
		return &Recording{path: file, problems: []Problem{atFile(file, "%s", unreadable("file", err))}}
	}
	return newRecording(file, text)
}

func newRecording(file string, text []byte) *Recording {
	r := &Recording{path: file, text: text}
	if err := clip.Check(file, text); err != nil {
		r.problems = []Problem{atFile(file, "This sound can't be used: %v.", err)}
	}
	return r
}

// soundNames lists the project's own sounds, and then the built-in ones.
func (p *Project) soundNames() []string {
	names := xslices.Map(slices.DeleteFunc(p.Records(Sounds), (*Record).Trait), (*Record).ID)
	builtins := slices.DeleteFunc(slices.Clone(synth.Builtins()), func(name string) bool { return p.Lookup(Sounds, name) != nil })
	return slices.Concat(names, p.Recordings(), builtins)
}

// soundFault says what is wrong with a name that is no sound record's, if
// anything, and whether a near name would help.
func (l linker) soundFault(name string) (fault string, hint bool) {
	switch {
	case isBuiltinSound(name) || l.Recording(name) != nil:
		return "", false
	case fileKind(name) != "" && !clip.IsFile(name):
		return "The sound " + quote(name) + " can't be used: Towersmith doesn't read " + fileKind(name) + " files. Convert it to WAV, OGG or MP3.", true
	}
	return "There is no sound " + quote(name) + ".", true
}

func (r *Record) checkTunes() {
	for _, fault := range synth.Check(r.value) {
		r.problems = append(r.problems, atValue(fault.At, "%s", fault.Message))
	}
}
