package workspace

import "github.com/towersmith/towersmith/content"

// Supposing returns a project as it would be after an edit, which no workspace or file hears of.
func Supposing(project *content.Project, edit func(*Edit) error) (*content.Project, error) {
	e := &Edit{project: project, texts: map[string][]byte{}}
	if err := edit(e); err != nil {
		return nil, err
	}
	return e.Project(), nil
}

// Rehearse works a command out, and may be called on any goroutine. The command
// that it returns takes no time on that project, and does the work again on another.
func Rehearse(project *content.Project, command Command) (Command, error) {
	rehearsal, do := &Edit{project: project, texts: map[string][]byte{}}, command.Do
	if err := do(rehearsal); err != nil {
		return command, err
	}
	rehearsal.Project()
	command.Bulk, command.Do = false, func(e *Edit) error {
		if e.project != project {
			return do(e)
		}
		*e = *rehearsal
		return nil
	}
	return command, nil
}
