package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/internal/app/session"
	"culprit/internal/fix"
	"culprit/internal/fix/apply"
	"culprit/internal/report"
	"culprit/internal/source/cluster"
	"culprit/knowledge"
)

// The exit codes of fix and undo, but for success and for nothing changed.
const (
	exitNotRecovered = exitCode(1)
	exitHalfMade     = exitCode(3)
)

type fixFlags struct {
	consent
	watching
	remedy, from string
	dryRun       bool
}

func fixCommand(g *globals) *cobra.Command {
	var flags fixFlags
	cmd := &cobra.Command{
		Use:   "fix INCIDENT-ID",
		Short: "Show an incident's patch, apply it, and watch until it recovers",
		Long: `Dry-run an incident's first patch, show the diff, ask, apply it, and watch until it recovers.

It exits 0 when done, 1 when applied but not recovered (still failing, worse, unproven or reverted), 2 when
nothing was changed, and 3 when a change is left half made.`,
		Example: `  culprit fix 3f9a1c --dry-run
  culprit fix 3f9a1c --remedy relabel-namespace --yes --accept-risk
  culprit fix --from error.txt 7be204`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, g, args[0]) },
	}
	flags.consent.register(cmd)
	flags.watching.register(cmd)
	cmd.Flags().BoolVar(&flags.acceptRisk, "accept-risk", false,
		"Agree to a change that stops serving pods, loosens security, relies on a guess, or cannot be undone")
	cmd.Flags().StringVar(&flags.remedy, "remedy", "", "The id of the remedy, if not the first patch")
	cmd.Flags().StringVar(&flags.from, "from", "", "The file whose incident it is, as given to explain --live")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "Show the diff that the server would make, and stop")
	return cmd
}

func (f *fixFlags) run(cmd *cobra.Command, g *globals, id string) error {
	if err := f.validate(); err != nil {
		return err
	}
	base := g.knowledge(cmd)
	c, incident, err := f.find(cmd, g, base, id)
	if err != nil {
		return err
	}
	chosen, err := f.choose(incident, history(cmd, c))
	if err != nil {
		return err
	}
	fixer := g.fixer(c, base)
	preview, err := fixer.Preview(cmd.Context(), incident, chosen)
	if err != nil {
		return err
	}
	if err := show(cmd, g, c, preview); err != nil || f.dryRun {
		return err
	}
	if err := f.ask(cmd, preview); err != nil {
		return err
	}
	change, err := fixer.Apply(cmd.Context(), preview)
	if err != nil {
		return failure(cmd, change, err)
	}
	undo := fmt.Sprintf("culprit undo %s%s", change.ID, c.Reach())
	say(cmd, "Applied as change %s.", change.ID)
	if change.Reversible {
		say(cmd, "To take it back: %s", undo)
	}
	verdict := f.watch(cmd, fixer, change)
	if verdict == fix.Worse && change.Reversible {
		say(cmd, "To take it back now: %s", undo)
	}
	if verdict != fix.Recovered && f.timeout > 0 {
		return exitNotRecovered
	}
	return nil
}

// choose passes over the patches that have failed, unless one is asked for by its id.
func (f *fixFlags) choose(incident diagnose.Incident, changes []fix.Record) (diagnose.Remedy, error) {
	first, err := fix.Choose(incident, f.remedy)
	if err != nil || f.remedy != "" {
		return first, err
	}
	now := time.Now()
	if untried, err := fix.Choose(fix.WithoutFailed([]diagnose.Incident{incident}, changes, now)[0], ""); err == nil {
		return untried, nil
	}
	return first, fmt.Errorf("nothing was changed. %s %s", fix.FailedBefore(first, changes, now), fix.TryAgain(first))
}

// fixer changes a cluster that was opened for diagnosis.
func (g *globals) fixer(c *cluster.Cluster, base *knowledge.Base) *apply.Fixer {
	opts := g.diagnoseOptions()
	read := func(ctx context.Context, namespace string, consult func(*snapshot.Reader)) error {
		source, err := c.In(namespace).Read(ctx)
		if err == nil {
			session.Gather(ctx, source, consult)
		}
		return err
	}
	return &apply.Fixer{Cluster: c, Base: base, ReadOnly: g.readOnly, NoLogs: opts.Logs == diagnose.LogsNone, Read: read, Observe: func(ctx context.Context, namespace string) apply.Observer {
		scoped := opts
		scoped.Namespace = namespace
		return session.Observer(c.In(namespace).Watch(ctx), base, scoped)
	}}
}

func (f *fixFlags) find(cmd *cobra.Command, g *globals, base *knowledge.Base, id string) (*cluster.Cluster, diagnose.Incident, error) {
	opts, lister := g.diagnoseOptions(), "culprit scan"
	var texts []snapshot.Text
	if f.from != "" {
		evidence, err := readEvidence(cmd, base, []string{f.from})
		if err == nil {
			texts, err = textsOf(evidence)
		}
		if err != nil {
			return nil, diagnose.Incident{}, err
		}
		opts, lister = g.textOptions(), "culprit explain --live"
	}
	c, incident, err := g.incident(cmd.Context(), base, id, lister, opts, texts...)
	return c, incident.Incident, err
}

// show prints a preview, and returns its refusal as an error.
func show(cmd *cobra.Command, g *globals, c *cluster.Cluster, preview *fix.Preview) error {
	if _, err := fmt.Fprint(cmd.OutOrStdout(), report.Preview(preview, c.Name, (&output{}).style(cmd, g))); err != nil {
		return err
	}
	if preview.Refusal != "" {
		return errors.New("nothing was changed. " + preview.Refusal)
	}
	return nil
}

// failure gives a failed change the exit code of the state that it was left in.
func failure(cmd *cobra.Command, change fix.Record, err error) error {
	switch change.State {
	case fix.HalfMade:
		printError(cmd.ErrOrStderr(), err)
		return exitHalfMade
	case fix.Applied:
		printError(cmd.ErrOrStderr(), err)
		return exitNotRecovered
	default:
		return err
	}
}
