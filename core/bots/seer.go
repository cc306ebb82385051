package bots

var seer = Bot{
	Name:    "Seer",
	Logins:  []string{"sentry", "seer-by-sentry"},
	Trusted: true,
	layout:  &seerLayout,
	Handles: []string{"@sentry"},
	Checks:  []string{"seer code review"},
}

var seerLayout = layout{
	smallPrint:    phrases{"did we get this right?*", "reference id: #"},
	severityLines: phrases{"severity: *"},
}
