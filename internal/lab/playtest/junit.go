package playtest

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	File    string      `xml:"file,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes results as one suite, with a case for each playtest. It holds no times, so the same content gives the same file.
func WriteJUnit(w io.Writer, suiteName string, results []Result) error {
	suite := junitSuite{Name: suiteName, Tests: len(results)}
	for _, r := range results {
		c := junitCase{Name: r.Name, Class: "playtests." + r.ID, File: r.File}
		switch r.Status {
		case Failed:
			c.Failure, suite.Failures = faultOf(r), suite.Failures+1
		case Broken:
			c.Error, suite.Errors = faultOf(r), suite.Errors+1
		case Passed:
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func faultOf(r Result) *junitFault {
	lines := xslices.Map(r.Problems, content.Problem.String)
	return &junitFault{r.Problems[0].Message, strings.Join(lines, "\n")}
}
