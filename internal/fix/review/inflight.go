package review

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"culprit/diagnose/snapshot"
)

// No object shows what a program holds in memory or is in the middle of. Its log often does.

const (
	notYetSafe = `un(sent|flushed|saved|committed|ack(nowledg)?ed|delivered|synced|shipped|replicated|persisted|uploaded|processed)|` +
		`not (yet )?(been )?(sent|flushed|saved|committed|delivered|synced|shipped|replicated|persisted|uploaded|written to disk)`
	longWork = `migrat|back(ing )?up|restor|re-?index|rebalanc|re-?shard|re-?sync|compact|backfill|import|export|transcod|encod|render|settle|payout|batch|training|upload|replay|rebuild|recover|vacuum|\bjob\b|\btask\b`
)

// lazy spares each start of the program the patterns that only a diff needs.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	writesTo = lazy(`(?i)\b(spool|writ|wrote|sav|stor|persist|append|queu|enqueu|buffer|record|keep|kept|upload|journal|checkpoint|sqlite|database|data ?dir)` +
		`[^/]{0,60}?(\b(to|in|at|into|under|on) +|[:=] *)["'(]?(?P<path>/\w[\w./-]*)`)
	// onDisk, or a name for data, tells a file's path from a URL's.
	onDisk = regexp.MustCompile(`^/(var|srv|opt|home|app|mnt|tmp|work|root|run|dev/shm|usr/src|cache)(/|$)`)
	// failedWrite matches a line on which the write itself did not happen.
	failedWrite = lazy(`(?i)read-only|permission denied|no such file|no space|(cannot|can't|could not|unable to|failed to) (writ|sav|stor|open|creat)`)
	awaited     = lazy(`(?i)\b(spool|outbox|pending|` + notYetSafe + `)`)

	inMemory = lazy(`(?i)\bin[ -](memory|ram)\b|\bmemory[ -](only|queue|buffer|store)\b`)
	held     = lazy(`(?i)\b(hold|held|buffer|queu|pending|sessions?\b|carts?\b|keep|kept|stor(e|ing|age)|only copy|` + notYetSafe + `)`)
	unsafe   = lazy(`(?i)\b[1-9]\d* (\w+ ){0,3}(` + notYetSafe + `)\b|\b(` + notYetSafe + `)\w*"? ?[:=] ?[1-9]|\b(lost|gone) (on|at|if|when) (\w+ ){0,3}(restart|stop|exit|shut)`)
	cached   = lazy(`(?i)cach|\b0 (\w+ ){0,2}(in[ -]memory|pending|queued|buffered)`)

	leaveRunning = lazy(`(?i)` + forbids + `(restart|stop|kill|interrupt|terminat|delet|evict|shut)(e|ed|ped)?\b|not (resumable|restartable|idempotent)|cannot (be )?resum`)
	// declined matches a program that reports what it could not or need not do, and asks for nothing.
	declined = lazy(`(?i)\b(cannot|can['’]t|no) (\w+ ){0,3}(restart|stop|kill|terminat|delet|evict|shut)`)
	underWay = lazy(`(?i)(` + longWork + `).{0,60}(in progress|\b\d{1,2}(\.\d+)? ?%|\b(step|part|chunk|batch|shard|table|page|epoch|row|file)s? \d+ ?(/|of) ?\d+| \d+ ?(/| of )\d+ )`)
	ended    = lazy(`(?i)\b(drained|caught up|finished|completed|with success|reconnected|all (\w+ ){1,2}(sent|flushed|delivered))\b|\b(done|complete)\W*$|\b100 ?%`)

	// unique matches a key or a password that the program has made for itself, and that its successor makes anew.
	unique    = lazy(`(?i)\b(generat|creat|using)\w* (an? )?(new |random |ephemeral |temporary )+(\w+ ){0,2}(secret|key|password|certificate)|\bgenerated (security |admin |root )?password|\b(secret|key|password)\w*\b.{0,30}\bgenerated a random`)
	unsaved   = lazy(`(?i)background saving error|failed opening the temp rdb|error writing to the aof|\bMISCONF\b`)
	fallback  = lazy(`(?i)\b(serving|using|keeping) (\w+ ){0,2}(stale|last[ -]known|last good|previous config|old config)|(unreachable|unavailable|down|refused|failed).{0,40}\b(serving|using) (from )?(the )?cache`)
	sessions  = lazy(`(?i)\b[1-9]\d* (active|open|live) (sessions|calls|streams|websockets|games|matches|uploads)\b`)
	exclusion = lazy(`(?i)\bsingle[ -](instance|writer)|\bsingleton\b|only one (instance|replica|copy)|\b(exclusive|advisory) lock`)

	bookkeeping = regexp.MustCompile(`\.(pid|log|sock|lock|conf|cfg|ya?ml|pem|crt|key|pyc)$`)
)

// lossIn says what a log shows to go with its container, or is empty.
func (d departure) lossIn(log string) string {
	var passing string
	for line := range strings.Lines(log) {
		_, line, _ = snapshot.CutStamp(strings.TrimSpace(line))
		if dir := d.folderIn(line); dir != "" {
			return "that it writes to " + dir + ", which goes with the pod"
		}
		switch {
		case !d.running:
		case unique().MatchString(line):
			return "that it has made a key or a password of its own, which its successor will not have"
		case d.w.overlaps && exclusion().MatchString(line):
			return "that it must run alone, and the new pod starts beside it"
		case unsaved().MatchString(line):
			passing = "that it cannot save its data"
		case fallback().MatchString(line):
			passing = "that it lives on what it loaded earlier, which its successor will not have"
		case sessions().MatchString(line):
			passing = "that it has open sessions, which are cut off"
		case leaveRunning().MatchString(line) && (!declined().MatchString(line) || strings.Contains(strings.ToLower(line), " be ")):
			passing = "that it must be left to run"
		case (unsafe().MatchString(line) || inMemory().MatchString(line) && held().MatchString(line)) && !cached().MatchString(line):
			passing = "that it holds data which is not stored elsewhere"
		case underWay().MatchString(line):
			passing = "that it is in the middle of a long task, which is cut off"
		case ended().MatchString(line):
			passing = ""
		}
	}
	return passing
}

// folderIn is the place that a line says is written to, if that goes with the pod.
func (d departure) folderIn(line string) string {
	if !writesTo().MatchString(line) || failedWrite().MatchString(line) {
		return ""
	}
	file := path.Clean(strings.TrimRight(writesTo().FindStringSubmatch(line)[writesTo().SubexpIndex("path")], "."))
	if !onDisk.MatchString(file) && !dataName.MatchString(file) || bookkeeping.MatchString(file) || !d.losesFile(file) {
		return ""
	}
	if (Scratch(file) || rebuiltPath.MatchString(file) || cached().MatchString(line)) && !awaited().MatchString(line) && !dataName.MatchString(file) {
		return ""
	}
	return file
}

// losesFile reports whether a file that the container has written is there now, and goes with the pod.
func (d departure) losesFile(file string) bool {
	mount, mounted := mountOf(d.container, file)
	if !mounted {
		return d.running && !readOnlyRoot(d.container)
	}
	return !mount.ReadOnly && goesWithPod(d.w, d.spec, mount.Name)
}
