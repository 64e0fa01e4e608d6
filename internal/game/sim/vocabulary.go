package sim

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"sync"

	"github.com/towersmith/towersmith/schema"
)

// A wordTable is one closed set of the schema's words, such as the effects, as the game declares it.
type wordTable struct {
	// file is the Go file that holds the table.
	file string
	// fields are the schema's fields that take these words, each as "parent.key", in which * is any parent.
	fields []string
	words  func() []string
}

// vocabulary holds every table.
var vocabulary []wordTable

// declareWords makes a map the table of the words that some of the schema's fields take, and returns it.
func declareWords[K ~string, V any](table map[K]V, fields ...string) map[K]V {
	_, file, _, _ := runtime.Caller(1)
	vocabulary = append(vocabulary, wordTable{path.Base(file), fields, func() (words []string) {
		for word := range table {
			words = append(words, string(word))
		}
		return words
	}})
	return table
}

func (t wordTable) covers(field string) bool {
	return slices.ContainsFunc(t.fields, func(pattern string) bool {
		matched, _ := path.Match(pattern, field)
		return matched
	})
}

// schemaWords returns the words that the schemas allow, by their field's "parent.key", but for those that content.Upgraded takes away.
// A field that several parents share goes by the first. Those of "entity.components" are the components.
func schemaWords(schemas *schema.Set) map[string][]string {
	words, seen := map[string][]string{}, map[*schema.Field]bool{}
	var walk func(f *schema.Field, parent, key string)
	walk = func(f *schema.Field, parent, key string) {
		name := parent + "." + key
		if f == nil || f.Former || f.Format == schema.Patch || seen[f] {
			return
		}
		seen[f] = true
		walk(f.Item, parent, key)
		for _, child := range f.Fields {
			if f.Format == schema.Components {
				words[name] = append(words[name], child.Key)
			}
			walk(child, key, child.Key)
		}
		for _, option := range f.Choices {
			if option.Former {
				continue
			}
			words[name] = append(words[name], option.Value)
			for _, child := range option.Fields {
				walk(child, parent, child.Key)
			}
		}
	}
	for _, name := range []schema.Name{schema.Entity, schema.Status, schema.Card, schema.Stage, schema.Actions} {
		walk(schemas.Field(name), "", string(name))
	}
	return words
}

// checkVocabulary compares each table with the result of schemaWords, in both directions.
func checkVocabulary(inSchema map[string][]string) error {
	var faults []error
	for _, table := range vocabulary {
		declared, allowed := table.words(), map[string]string{}
		for _, field := range slices.Sorted(maps.Keys(inSchema)) {
			if table.covers(field) {
				for _, word := range inSchema[field] {
					allowed[word] = field
				}
			}
		}
		for _, word := range slices.Sorted(maps.Keys(allowed)) {
			if !slices.Contains(declared, word) {
				faults = append(faults, fmt.Errorf("the schema allows %q for %s, but the game doesn't declare it. Add it to the table in internal/game/sim/%s", word, allowed[word], table.file))
			}
		}
		for _, word := range slices.Sorted(slices.Values(declared)) {
			if allowed[word] == "" {
				faults = append(faults, fmt.Errorf("the table in internal/game/sim/%s declares %q, but no schema allows it. Add it to %s in schema/files", table.file, word, table.fields[0]))
			}
		}
	}
	return errors.Join(faults...)
}

// vocabularyError keeps a build whose schemas and tables differ from playing any game. What only
// reads content, such as Sketch, goes on, and takes a word that is not declared to do nothing.
var vocabularyError = sync.OnceValue(func() error { return checkVocabulary(schemaWords(schema.Builtin())) })
