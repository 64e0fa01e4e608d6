package canvas

// SelectedPath returns the name of the path that all of the selection is points of, or "".
func (e *Editor) SelectedPath() string {
	name := ""
	for it := range e.selection {
		if it.kind != pointItem || name != "" && it.path != name {
			return ""
		}
		name = it.path
	}
	return name
}
