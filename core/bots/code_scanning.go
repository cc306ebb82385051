package bots

var codeScanning = Bot{Name: "GitHub code scanning", Logins: []string{"github-advanced-security"}, Trusted: true, layout: &codeScanningLayout}

// Code scanning says its findings in threads, and greets the pull request that sets it up.
var codeScanningLayout = layout{
	templates: phrases{
		"you are seeing this message because github code scanning has recently been set up for this repository, or this pull request " +
			"contains the workflow file for the code scanning tool",
		"this pull request sets up github code scanning for this repository", "what enabling code scanning means",
		"the 'security' tab will display more code scanning analysis results (e.g., for the default branch)",
		"once you merge this pull request, the 'security' tab will show more code scanning analysis results (for example, for the default branch)",
		"depending on your configuration and choice of analysis tool, future pull requests will be annotated with code scanning analysis results",
		"you will be able to see the analysis results for the pull request's branch on this overview once the scans have completed *",
		"once the scans have completed and the checks have passed, the analysis results for this pull request branch will appear on this overview",
		"for more information about github code scanning, check out the documentation",
	},
}
