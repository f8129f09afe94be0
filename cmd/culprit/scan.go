package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"culprit/cmd/culprit/internal/collector"
	"culprit/diagnose"
	"culprit/internal/app/mute"
	"culprit/internal/app/session"
	"culprit/internal/report"
	"culprit/internal/source/cluster"
	"culprit/knowledge"
)

func scanCommand(g *globals) *cobra.Command {
	var out output
	var wait time.Duration
	var contexts []string
	cmd := &cobra.Command{
		Use:   "scan [TYPE/NAME]",
		Short: "Diagnose the cluster once, and print the incidents",
		Long: `Diagnose the cluster once, and print the incidents. It changes nothing.

It exits 0 if nothing is failing, 1 for incidents, and 2 for an error, such as a TYPE/NAME that does not exist.
It exits 3 if there is no incident, but something is still settling, or workloads, pods or events could not be read.

With --wait it returns as soon as all that it looks at has rolled out and is healthy (0), or there is a
lasting incident (1). If time runs out first, it says what it was still waiting for (3).

With --contexts it checks several clusters at once. One that cannot be read is a blind spot: it exits 1 if any
has an incident, and 0 only if all are healthy.`,
		Example: `  culprit scan
  culprit scan -n shop deployment/checkout
  kubectl apply -n shop -f app.yaml && culprit scan -n shop --wait 5m
  culprit scan -l app=checkout
  culprit scan --contexts 'prod-*,staging'
  culprit scan --since 1h
  culprit scan -o markdown > handover.md`,
		Args: g.objectOrSelector,
		RunE: func(cmd *cobra.Command, args []string) error {
			if wait < 0 {
				return fmt.Errorf("--wait is %s; it cannot be negative", wait)
			}
			if cmd.Flags().Changed("contexts") {
				return newScan(cmd, g, &out, args, wait).printAll(contexts)
			}
			return newScan(cmd, g, &out, args, wait).print()
		},
	}
	out.register(cmd)
	g.registerSelector(cmd)
	cmd.Flags().DurationVar(&wait, "wait", 0, "Wait up to this long for rollouts and Jobs to end, or for an incident")
	cmd.Flags().StringSliceVar(&contexts, "contexts", nil, "Check these contexts at once: names or patterns such as 'prod-*', with commas between")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("contexts", g.completeContexts))
	return cmd
}

// scan is the question that the command line asks of each cluster.
type scan struct {
	cmd  *cobra.Command
	g    *globals
	out  *output
	base *knowledge.Base
	args []string
	wait time.Duration
}

func newScan(cmd *cobra.Command, g *globals, out *output, args []string, wait time.Duration) scan {
	collector.Frugal()
	base := g.knowledge(cmd)
	go base.Prepare()
	return scan{cmd, g, out, base, args, wait}
}

func (s scan) print() error {
	r, err := s.of(s.g.target(s.base), "Waiting:")
	if err != nil {
		return err
	}
	return s.out.print(s.cmd, s.g, r)
}

// of diagnoses one cluster. Its lines of progress start with lead.
func (s scan) of(target cluster.Target, lead string) (r report.Report, err error) {
	opts, err := s.g.focusedIn(s.cmd.Context(), target, s.args)
	if err != nil {
		return r, err
	}
	opts.Since = time.Duration(s.out.since)
	c, err := cluster.Open(target)
	if err != nil {
		return r, err
	}
	if s.wait > 0 {
		r, err = s.untilSettled(c, opts, lead)
	} else {
		r, err = s.once(c, opts)
	}
	if err != nil {
		return r, err
	}
	if namespaces, all := r.Evidence.PodNamespaces(); !all && len(namespaces) > 0 && opts.Namespace == "" {
		r.Result.Notes = append(r.Result.Notes, "You may not list pods in the whole cluster, so this covers only: "+strings.Join(namespaces, ", "))
	}
	r.Changes, r.FixFlags = history(s.cmd, c), s.g.scopeFlags(opts.Namespace)
	return r, nil
}

func (s scan) once(c *cluster.Cluster, opts diagnose.Options) (report.Report, error) {
	source, err := c.Read(s.cmd.Context())
	if err != nil {
		return report.Report{}, err
	}
	result, snap := session.Diagnose(s.cmd.Context(), source, s.base, opts)
	if err := cmp.Or(s.cmd.Context().Err(), session.RequireFocus(result, snap, opts)); err != nil {
		return report.Report{}, err
	}
	hideMuted(s.cmd, &result, c.ID)
	result.Notes = append(result.Notes, session.NextPods(s.cmd.Context(), source, result, opts)...)
	return report.Report{Result: result, Evidence: snap, Options: opts}, nil
}

func (s scan) untilSettled(c *cluster.Cluster, opts diagnose.Options, lead string) (report.Report, error) {
	ctx, stop := context.WithCancel(s.cmd.Context())
	defer stop()
	watched := &session.Session{Source: c.Watch(ctx), Base: s.base, Options: opts, Cluster: c.ID}
	watched.Mutes, _ = mute.Open() // without a home folder there are no mutes
	var shown string
	r, err := watched.Wait(ctx, s.wait, func(first report.Pending) {
		if line := first.String(); line != shown {
			shown = line
			s.cmd.PrintErrln(lead, line)
		}
	})
	if err == nil {
		r.Result.Notes = slices.Concat(r.Result.Notes, session.NextPods(ctx, watched.Source, r.Result, opts))
	}
	return r, err
}
