package content

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/schema"
)

// ComponentsFolder holds the JSON Schemas of a team's own components.
const ComponentsFolder = "components"

// IsSchema reports whether a path from a project's root is read as the schema of a team's component.
func IsSchema(file string) bool {
	return strings.HasPrefix(file, ComponentsFolder+"/") && path.Ext(file) == ".json" && !strings.Contains(file, "/.")
}

// SchemaFiles lists the paths of the team's schemas, broken ones too, in order.
func (p *Project) SchemaFiles() []string { return slices.Clone(p.schemaFiles) }

// withTeam returns the source with the schemas that its files describe, and their problems.
func (s source) withTeam() source {
	s.unread = slices.DeleteFunc(slices.Clone(s.unread), func(p Problem) bool { return slices.Contains(s.schemaFiles, p.File) })
	texts := map[string][]byte{}
	for path, f := range s.files {
		if IsSchema(path) {
			texts[path] = f.text
		}
	}
	var faults []schema.Fault
	s.schemaFiles = slices.Sorted(maps.Keys(texts))
	s.schemas, faults = schema.WithComponents(texts)
	for _, fault := range faults {
		problem := Problem{Severity: Error, Place: Place{fault.File, fault.Line, fault.Column, fault.Pointer}, Message: fault.Message}
		if f := s.files[fault.File]; f.text == nil { // it couldn't be read, which is not the same as empty
			problem.Message = f.doc.Faults[0].Message
		}
		if fault.Warning {
			problem = problem.asWarning()
		}
		s.unread = append(s.unread, problem)
	}
	return s
}
