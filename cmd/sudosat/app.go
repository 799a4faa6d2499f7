package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat/internal/present/suggest"
	"github.com/sudosat/sudosat/internal/present/terminal"
	"github.com/sudosat/sudosat/sat"
)

// app is what the commands share. An action finds --timeout and Ctrl-C in its
// cli.Context's Context, and returns nil, an exitCode, or an error for report.
type app struct {
	stdin io.Reader
	// stdout keeps its first write error, which run reports after the command.
	stdout  *bufio.Writer
	stderr  io.Writer
	palette terminal.Palette // for stdout
	// backend replaces --solver in tests, so that they can bring one that lies.
	backend sat.Backend
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{
		stdin:   stdin,
		stdout:  bufio.NewWriterSize(stdout, 64<<10),
		stderr:  stderr,
		palette: terminal.PaletteFor(stdout),
	}
}

// run carries out a command line, given without the program's name.
func (a *app) run(ctx context.Context, args []string) exitCode {
	commands := a.commands()
	for _, command := range commands {
		prepare(command)
	}
	root := &cli.App{
		Name:                 "sudosat",
		HelpName:             "sudosat",
		Usage:                "solve sudoku problems through SAT, with every result verified",
		Description:          examples("sudosat solve f2", "sudosat solve jigsaw puzzle.txt", "sudosat prove claim.txt"),
		Version:              version(),
		Commands:             commands,
		Action:               refuseUnknownCommand,
		OnUsageError:         explainUsageError,
		EnableBashCompletion: true,
		Writer:               a.stdout,
		ErrWriter:            a.stderr,
		// The default handler exits the process, and the default separator
		// would cut a --peer command at its commas.
		ExitErrHandler:            func(*cli.Context, error) {},
		DisableSliceFlagSeparator: true,
	}
	err := root.RunContext(ctx, append([]string{root.Name}, flagsFirst(commands, args)...))
	if flushErr := a.stdout.Flush(); flushErr != nil {
		err = fmt.Errorf("cannot write the output: %w", flushErr)
	}
	return a.report(a.checkerFailure(args, err))
}

// prepare gives a command and those below it the habits that all of them share.
func prepare(command *cli.Command) {
	command.OnUsageError = explainUsageError
	if command.Action != nil {
		command.HideHelpCommand = true // a file may be called "help"
		command.Action = withChecks(command.Action)
		return
	}
	command.Action = refuseUnknownCommand
	for _, subcommand := range command.Subcommands {
		prepare(subcommand)
	}
}

// withChecks holds the arguments to the command's ArgsUsage, and the action to --timeout.
func withChecks(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		usage := c.Command.ArgsUsage
		most, line := len(strings.Fields(usage)), strings.TrimSpace(c.Command.HelpName+" "+usage)
		switch {
		case c.NArg() < most-strings.Count(usage, "[") && !c.IsSet("judge"): // a protocol has its own usage
			return fmt.Errorf("an argument is missing; usage: %s", line)
		case c.NArg() > most && !strings.Contains(usage, "..."):
			return fmt.Errorf("unexpected argument %q; usage: %s", c.Args().Get(most), line)
		}
		if limit := duration(c, "timeout"); limit > 0 {
			var cancel context.CancelFunc
			c.Context, cancel = context.WithTimeout(c.Context, limit)
			defer cancel()
		}
		return action(c)
	}
}

func refuseUnknownCommand(c *cli.Context) error {
	var names []string
	for _, command := range c.Command.VisibleCommands() {
		names = append(names, command.Name)
	}
	if !c.Args().Present() {
		return fmt.Errorf("name a command: %s (see %s --help)", strings.Join(names, ", "), c.Command.HelpName)
	}
	return suggest.Unknown("command", c.Args().First(), names)
}

func explainUsageError(c *cli.Context, err error, _ bool) error {
	if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		var names []string
		for _, flag := range c.Command.VisibleFlags() {
			names = append(names, "--"+flag.Names()[0])
		}
		return suggest.Unknown("flag", "--"+name, names)
	}
	return fmt.Errorf("%w (see %s --help)", err, c.Command.HelpName)
}

// logf writes a line of progress or a warning to standard error. The text may
// quote a user's file, so control codes other than line ends are escaped.
func (a *app) logf(format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		fmt.Fprintln(a.stderr, terminal.Sanitize(line))
	}
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version + " " + build.GoVersion
	}
	return "(devel)"
}
