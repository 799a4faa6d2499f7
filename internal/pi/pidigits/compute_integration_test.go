//go:build integration

package pidigits

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestIntegrationTenMillionDecimalsHaveTheReferenceDigest(t *testing.T) {
	const n = 10_000_000
	digests, err := os.ReadFile(filepath.Join(os.Getenv("SUDOSAT_SHARED"), "pi", "digests.txt"))
	if err != nil {
		t.Fatal(err)
	}
	if line := fmt.Sprintf("\n%d %x", n, sha256.Sum256(compute(t, n))); !strings.Contains(string(digests), line) {
		t.Errorf("the reference lacks the line %q", line)
	}
}
