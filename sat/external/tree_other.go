//go:build !unix && !windows

package external

import "os/exec"

// runTree leaves it to the system to refuse, as WebAssembly does, or to run cmd.
func runTree(cmd *exec.Cmd) error { return cmd.Run() }
