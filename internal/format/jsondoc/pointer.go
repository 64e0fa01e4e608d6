package jsondoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Pointer is a JSON Pointer (RFC 6901) as a list of unescaped steps.
type Pointer []string

var (
	escaper   = strings.NewReplacer("~", "~0", "/", "~1")
	unescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// ParsePointer reads a pointer such as "/components/walker/speed".
func ParsePointer(text string) (Pointer, error) {
	if text == "" {
		return nil, nil
	}
	if text[0] != '/' {
		return nil, fmt.Errorf(`%q is not a JSON Pointer: it must start with "/", as in /components/weapon/damage`, text)
	}
	return xslices.Map(strings.Split(text[1:], "/"), unescaper.Replace), nil
}

func (p Pointer) String() string {
	var text strings.Builder
	for _, step := range p {
		text.WriteByte('/')
		text.WriteString(escaper.Replace(step))
	}
	return text.String()
}

// Child returns a new pointer that goes on from p.
func (p Pointer) Child(steps ...string) Pointer { return slices.Concat(p, steps) }

// Parent returns p without its last step. p must not be empty.
func (p Pointer) Parent() Pointer { return p[: len(p)-1 : len(p)-1] }

// Last returns p's last step, or "" for the root.
func (p Pointer) Last() string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1]
}

// Within reports whether p is outer, or lies below it.
func (p Pointer) Within(outer Pointer) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

// Index reads a step as an array index.
func Index(step string) (int, bool) {
	if step == "" || step[0] < '0' || step[0] > '9' { // Atoi would allocate an error
		return 0, false
	}
	i, err := strconv.Atoi(step)
	return i, err == nil && strconv.Itoa(i) == step
}
