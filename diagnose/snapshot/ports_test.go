package snapshot_test

import (
	"testing"

	"culprit/diagnose/snapshot"
)

func TestASidePortIsKnownByAWholeWord(t *testing.T) {
	for name, want := range map[string]bool{
		"metrics": true, "http-prom": true, "stats": true, "admin-http": true, "healthz": true, "management": true, "Admin server listening": true,
		"http": false, "promo": false, "healthcare-api": false, "order-manager": false, "thermostats": false,
	} {
		if snapshot.SidePort(name) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}
