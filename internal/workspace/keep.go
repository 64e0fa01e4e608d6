package workspace

import "github.com/towersmith/towersmith/content"

// KeepPlaytest makes a playtest with a whole text, under an id that comes of its name, and returns its file.
func (w *Workspace) KeepPlaytest(name string, text []byte) (string, error) {
	file := newFile(w.project, content.Playtests, string(content.Playtests), name)
	return file, w.Do(Command{Label: "Keep " + name + " as a playtest", File: file, Do: func(e *Edit) error {
		e.Put(file, text)
		return nil
	}})
}
