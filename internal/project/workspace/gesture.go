package workspace

import "github.com/towersmith/towersmith/content"

// BeforeGesture returns the project as it was when the present gesture began, or nil if none is under way.
func (w *Workspace) BeforeGesture() *content.Project {
	if !w.InGesture() {
		return nil
	}
	return w.beforeGesture.project
}
