package harness

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/sudosat/sudosat/benchmarks/result"
)

func thisMachine() result.Machine {
	host, _ := os.Hostname() // An unknown name is no reason not to measure.
	return result.Machine{
		Host: cmp.Or(host, "unknown"), OS: runtime.GOOS, Arch: runtime.GOARCH,
		CPU: cmp.Or(cpuid.CPU.BrandName, "unknown"), Cores: runtime.NumCPU(),
	}
}

// clockStep returns the smallest advance seen of the wall clock.
func clockStep() time.Duration {
	smallest := time.Second
	for range 20 {
		var step time.Duration
		for start := time.Now(); step == 0; {
			step = time.Since(start)
		}
		smallest = min(smallest, step)
	}
	return smallest
}

// speedSettings are the build settings that can change a time.
var speedSettings = []string{"GOAMD64", "GOARM64", "GOEXPERIMENT", "-gcflags", "-pgo", "-race", "-tags"}

func thisBuild(program string) (result.Build, error) {
	build := result.Build{Version: "(devel)", Go: runtime.Version()}
	if info, ok := debug.ReadBuildInfo(); ok {
		var flags []string
		for _, setting := range info.Settings {
			if slices.Contains(speedSettings, setting.Key) {
				flags = append(flags, setting.Key+"="+setting.Value)
			}
		}
		build.Version, build.Flags = cmp.Or(info.Main.Version, build.Version), strings.Join(flags, " ")
	}
	binary, err := os.ReadFile(program)
	if err != nil {
		return build, fmt.Errorf("cannot read the worker's binary: %w", err)
	}
	build.Digest = digest(binary)
	return build, nil
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:6])
}
