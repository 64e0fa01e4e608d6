package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// A planner turns changes into steps, without touching the disk.
type planner struct {
	*tree
	steps  []step
	byPath map[string]step
	// removed holds what the commit deletes, by folded path.
	removed map[string]step
}

func (f *Folder) plan(changes []Change) ([]step, error) {
	p := planner{tree: &f.tree, byPath: map[string]step{}, removed: map[string]step{}}
	for _, deleting := range []bool{true, false} {
		for _, change := range changes {
			var err error
			switch {
			case deleting != (change.Text == nil):
			case deleting:
				err = p.remove(change.Path)
			default:
				err = p.write(change)
			}
			if err != nil {
				return nil, &Error{change.Path, atomicfile.Cause(err)}
			}
		}
	}
	// Deletions come last, so that other programs never find a renamed file under neither name.
	// Only a rename that changes nothing but letter case needs the old name gone first.
	written := map[string]bool{}
	for _, s := range p.steps {
		written[Folded(s.Path)] = written[Folded(s.Path)] || s.After != absent
	}
	isLast := map[string]int{}
	for name, s := range p.removed {
		if !written[name] {
			isLast[s.Path] = 1
		}
	}
	slices.SortStableFunc(p.steps, func(a, b step) int { return cmp.Compare(isLast[a.Path], isLast[b.Path]) })
	for i := range p.steps {
		p.steps[i].work, p.steps[i].number = f.work, i
	}
	return p.steps, nil
}

// stepAt starts a step from what is at a path now.
func (p *planner) stepAt(name, at string) (step, error) {
	s := step{Name: name, Path: at}
	info, err := p.sys.Lstat(at)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s, nil
	case err != nil:
		return s, err
	case !info.Mode().IsRegular() && !isLink(info):
		return s, errNotPlain
	}
	s.seen = info
	s.Before, err = p.stateOf(at)
	return s, err
}

// accessAt returns the access of the file that a step has found, or nil.
func (t *tree) accessAt(s step) *atomicfile.Access {
	if s.seen == nil {
		return nil
	}
	return atomicfile.AccessOf(s.seen, func() (atomicfile.File, error) { return t.openPlain(s.Path) })
}

func (p *planner) add(s step) error {
	if other, twice := p.byPath[s.Path]; twice && other.After != s.After {
		return fmt.Errorf("a link makes it the same file as %s, which was changed in another way", other.Name)
	} else if !twice && s.Before != s.After {
		p.byPath[s.Path], p.steps = s, append(p.steps, s)
	}
	return nil
}

func (p *planner) remove(name string) error {
	at, err := p.locate(name)
	if err != nil {
		return err
	}
	s, err := p.stepAt(name, at)
	if err != nil || s.Before == absent {
		return err
	}
	p.removed[Folded(at)] = s
	return p.add(s)
}

func (p *planner) write(change Change) error {
	at, err := p.locate(change.Path)
	if err != nil {
		return err
	}
	var from string
	if change.From != "" {
		if from, err = p.locate(change.From); err != nil {
			return err
		}
	}
	s, err := p.stepAt(change.Path, at)
	if err != nil {
		return err
	}
	if old, found := p.removed[Folded(at)]; found && s.seen != nil && os.SameFile(old.seen, s.seen) {
		s.Before, s.seen = absent, nil // the disk ignores letter case, and that was the old name
	}
	if s.Before == absent {
		return p.create(s, change, p.byPath[from])
	}
	return p.replace(change.Path, change.Text)
}

// replace writes to where a name leads.
func (p *planner) replace(name string, text []byte) error {
	at, err := p.follow(name)
	if err != nil {
		return err
	}
	s, err := p.stepAt(name, at)
	if err != nil {
		return err
	}
	s.After, s.text, s.like = stateOfText(text), text, p.accessAt(s)
	if s.seen != nil && s.Before != s.After {
		if err := atomicfile.CheckWritable(s.seen); err != nil {
			return err
		}
	}
	if err := p.makeFolders(s); err != nil {
		return err
	}
	return p.add(s)
}

// create makes a new file, like the one that it is renamed from, if any.
func (p *planner) create(s step, change Change, old step) error {
	if err := p.makeFolders(s); err != nil {
		return err
	}
	target, wasLink := old.Before.link()
	if !wasLink {
		s.After, s.text, s.like = stateOfText(change.Text), change.Text, p.accessAt(old)
		return p.add(s)
	}
	if err := p.replace(change.From, change.Text); err != nil {
		return err
	}
	if from, to := path.Dir(old.Path), path.Dir(s.Path); from != to {
		back, err := filepath.Rel(to, from)
		if err != nil {
			return err
		}
		target = path.Join(filepath.ToSlash(back), target)
	}
	s.After = stateOfLink(target)
	return p.add(s)
}

// makeFolders plans the missing folders above a file.
func (p *planner) makeFolders(s step) error {
	dir := path.Dir(s.Path)
	if p.byPath[dir].After == aFolder {
		return nil
	}
	if _, err := p.sys.Lstat(dir); dir == "." || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	folder := step{Name: s.Name, Path: dir, After: aFolder}
	if err := p.makeFolders(folder); err != nil {
		return err
	}
	return p.add(folder)
}
