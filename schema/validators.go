package schema

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// validators compiles each built-in schema when it is first needed. A command
// on a sound project thus never waits for the library's compiler.
type validators struct {
	// prechecks holds a *precheck, and full a *jsonschema.Schema, by Name.
	prechecks, full sync.Map

	compiling sync.Mutex
	maker     precheckCompiler
	compiler  *jsonschema.Compiler
}

func newValidators(docs map[string]*jsondoc.Doc) *validators {
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft7
	compiler.LoadURL = func(url string) (io.ReadCloser, error) {
		if doc := docs[strings.TrimPrefix(url, baseURL)]; doc != nil {
			return io.NopCloser(bytes.NewReader(doc.Bytes())), nil
		}
		return nil, fmt.Errorf("%s is not one of the project's schemas", url)
	}
	return &validators{maker: precheckCompiler{docs, map[*jsondoc.Node]*precheck{}}, compiler: compiler}
}

// precheck returns one that decides nothing if there is no such schema.
func (v *validators) precheck(name Name) *precheck {
	known, _ := v.prechecks.Load(name)
	if s, made := known.(*precheck); made {
		return s
	}
	doc := v.maker.docs[string(name)+".json"]
	if doc == nil {
		return &precheck{unsure: true}
	}
	v.compiling.Lock()
	defer v.compiling.Unlock()
	s := v.maker.precheck(doc.Root)
	v.prechecks.Store(name, s)
	return s
}

// validate asks the library.
func (v *validators) validate(name Name, value any) error {
	known, _ := v.full.Load(name)
	s, made := known.(*jsonschema.Schema)
	if !made {
		var err error
		v.compiling.Lock()
		s, err = v.compiler.Compile(baseURL + string(name) + ".json")
		v.compiling.Unlock()
		if err != nil {
			return err
		}
		v.full.Store(name, s)
	}
	return s.Validate(value)
}
