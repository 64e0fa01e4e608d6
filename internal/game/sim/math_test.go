package sim

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// Fused arithmetic rounds differently, and a replay on another machine can't reach every line, so this reads the assembly.
func TestTheGameHasNoFusedArithmetic(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the package for arm64")
	}
	cmd := exec.Command("go", "build", "-gcflags=-S", ".")
	cmd.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(assembly), "FMULD") {
		t.Fatalf("%v\n%.2000s", err, assembly)
	}
	for _, fused := range regexp.MustCompile(`(\w+\.go:\d+)\)\s+FN?M(ADD|SUB)`).FindAllStringSubmatch(string(assembly), -1) {
		t.Errorf("sim/%s multiplies and adds in one step on some machines. Wrap the product in float64(…)", fused[1])
	}
}
