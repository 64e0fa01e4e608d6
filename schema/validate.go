package schema

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// Cause says what sort of problem a value has.
type Cause string

// The causes. Later versions may add more.
const (
	BadValue     Cause = "bad value"
	UnknownField Cause = "unknown field"
	MissingField Cause = "missing field"
)

// A Problem is one way in which a value breaks its schema.
type Problem struct {
	Cause Cause
	// Pointer is the JSON Pointer of the field at fault, also when it is missing.
	Pointer string
	// Message is one or more sentences in a designer's words.
	Message string
}

// Validate checks a value, in the types that encoding/json decodes into by
// default, against the named schema. It returns every problem, in the order of
// their pointers. A misspelt field is one problem: the field that was meant is
// not also reported as missing.
func (s *Set) Validate(name Name, value any) []Problem {
	if s.fields[name] == nil {
		return []Problem{{Cause: BadValue, Message: "There is no schema called " + quote(string(name)) + "."}}
	}
	n, parsed := value.(*jsondoc.Node) // as this module's own packages have it
	if !parsed {
		return s.validatePlain(name, value, nil)
	}
	quick := s.validators[name].precheck()
	if quick.check(n) == valid {
		return nil
	}
	limiter := errorLimiter{room: maxFaults}
	if name != Entity || s.team == nil {
		limiter.places = map[*jsondoc.Node][]int{}
	}
	limiter.root = limiter.trim([]*precheck{quick}, quick.shorten(n))
	problems := s.validatePlain(name, limiter.root.Plain(), &limiter)
	if limiter.trimmed {
		problems = slices.Insert(problems, 0, Problem{Cause: BadValue, Message: "This has so many faults that only the first are listed."})
	}
	return problems
}

// validatePlain validates a plain value. limiter is the one that trimmed it, or nil.
func (s *Set) validatePlain(name Name, value any, limiter *errorLimiter) []Problem {
	if name == Entity && s.team != nil {
		return s.validateWithTeam(value)
	}
	full, err := s.validators[name].full()
	if err == nil {
		err = full.Validate(value)
	}
	if err == nil {
		return nil
	}
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return []Problem{{Cause: BadValue, Message: "This can't be checked: " + err.Error()}}
	}
	if limiter != nil && len(limiter.places) > 0 {
		limiter.relocate(failure)
		value = limiter.restoreIndexes(limiter.root, value)
	}
	problems := explain(site{field: s.fields[name], value: value}, failure)
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Pointer, b.Pointer) })
	return slices.CompactFunc(problems, func(a, b Problem) bool { return a.Pointer == b.Pointer })
}

// A site is one value, with what describes it and what it is called.
type site struct {
	field   *Field
	value   any
	pointer jsondoc.Pointer
	// titles name the value and what it lies in, outermost first.
	titles []string
}

// members returns the value's, or nil if it is no object.
func (s site) members() map[string]any {
	members, _ := s.value.(map[string]any)
	return members
}

func (s site) has(key string) bool {
	_, present := s.members()[key]
	return present
}

func (s site) tag() string {
	tag, _ := s.members()[s.field.Tag].(string)
	return tag
}

func (s site) child(key string) site {
	field := s.field.Child(key, s.tag())
	if field == nil {
		return s
	}
	child := site{field: field, pointer: s.pointer.Child(key)}
	switch value := s.value.(type) {
	case map[string]any:
		child.value = value[key]
	case []any:
		if i, ok := jsondoc.Index(key); ok && i < len(value) {
			child.value = value[i]
		}
	}
	outer := s.titles
	// "Wave 2" needs no "Waves" before it, nor "Walker" a "Components".
	if len(outer) > 0 && (s.field.Item != nil || s.field.Format == Components || s.field.Tag != "" && s.field.Key != "") {
		outer = outer[:len(outer)-1]
	}
	child.titles = slices.Concat(outer, []string{s.field.Title(key, field)})
	return child
}

func explain(root site, failure *jsonschema.ValidationError) []Problem {
	if len(failure.Causes) > 0 {
		return slices.Concat(xslices.Map(failure.Causes, func(cause *jsonschema.ValidationError) []Problem { return explain(root, cause) })...)
	}
	at := root
	pointer := pointerIn(failure.InstanceLocation)
	for _, step := range pointer {
		if at.lacksNames() {
			return []Problem{{BadValue, at.pointer.String(), at.subject() + " must each have a name." + asIn(at.field)}}
		}
		at = at.child(step)
	}
	switch keyword := path.Base(failure.KeywordLocation); keyword {
	case "required":
		return missingFields(at)
	case "additionalProperties":
		return xslices.Map(unknownKeys(at), func(key string) Problem {
			return Problem{UnknownField, at.pointer.Child(key).String(), unknownMessage(at, key)}
		})
	default:
		return []Problem{{BadValue, pointer.String(), badValueMessage(at, keyword, failure.Message)}}
	}
}

func unknownKeys(at site) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(at.members())), func(key string) bool { return at.field.Child(key, at.tag()) != nil })
}

func missingFields(at site) []Problem {
	if at.field.Tag != "" && !at.has(at.field.Tag) {
		return []Problem{missingTag(at)}
	}
	required := slices.DeleteFunc(at.absent(), func(f *Field) bool { return !f.Required })
	if at.field.Child("x-gives", "") != nil { // a designer's component is a schema, and may have any other keyword
		return missingKeys(at, keys(required), nil)
	}
	return missingKeys(at, keys(required), unknownKeys(at))
}

// pointerIn reads a location of the library, which is escaped as in a URL.
func pointerIn(location string) jsondoc.Pointer {
	plain, _ := url.PathUnescape(location)
	pointer, _ := jsondoc.ParsePointer(plain)
	return pointer
}

// A validator compiles each form of a built-in schema when it is first needed. A
// command on a sound project thus never waits for the library's compiler.
type validator struct {
	precheck func() *precheck
	full     func() (*jsonschema.Schema, error)
}

// newValidators returns one for each document, by its name less ".json".
func newValidators(docs map[string]*jsondoc.Doc) map[Name]validator {
	var compiling sync.Mutex // the schemas share both compilers
	quick, compiler := precheckCompiler{docs, map[*jsondoc.Node]*precheck{}}, jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft7
	compiler.LoadURL = func(url string) (io.ReadCloser, error) {
		if doc := docs[strings.TrimPrefix(url, baseURL)]; doc != nil {
			return io.NopCloser(bytes.NewReader(doc.Bytes())), nil
		}
		return nil, fmt.Errorf("%s is not one of the project's schemas", url)
	}
	validators := map[Name]validator{}
	for file, doc := range docs {
		validators[Name(strings.TrimSuffix(file, ".json"))] = validator{
			precheck: sync.OnceValue(func() *precheck {
				compiling.Lock()
				defer compiling.Unlock()
				return quick.precheck(doc.Root)
			}),
			full: sync.OnceValues(func() (*jsonschema.Schema, error) {
				compiling.Lock()
				defer compiling.Unlock()
				return compiler.Compile(baseURL + file)
			}),
		}
	}
	return validators
}
