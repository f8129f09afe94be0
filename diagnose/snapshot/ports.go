package snapshot

import "regexp"

var (
	monitoring     = regexp.MustCompile(`(?i)metric|monitor|telemetry|debug|pprof|jmx|prometheus|(^|[^a-z])(prom|stats)($|[^a-z])`)
	administration = regexp.MustCompile(`(?i)(^|[^a-z])(admin(istration)?|health(z|check)?|manage(ment)?|mgmt|status|console)($|[^a-z])`)
)

// ForMonitoring reports whether a port's name, or what a log says of it, is that of metrics or of a debugger.
func ForMonitoring(name string) bool { return monitoring.MatchString(name) }

// SidePort is ForMonitoring that also holds for administration and health checks. Such a port may rightly be probed,
// and is not what a program's clients ask for.
func SidePort(name string) bool { return ForMonitoring(name) || administration.MatchString(name) }
