package bots

var sonar = Bot{Name: "Sonar", Logins: []string{"sonarqubecloud", "sonarcloud", "sonarqube-cloud-us"}, Trusted: true, layout: &sonarLayout}

var sonarLayout = layout{
	templates: phrases{
		"quality gate passed", "quality gate passed for '*'", "kudos, sonarcloud quality gate passed", "sonarcloud quality gate passed",
		"issues", "measures", "0 new issue(s)", "# accepted issue(s)", "# fixed issue(s)", "0 security hotspot(s)", "0 bugs",
		"0 vulnerabilities", "0 code smells", "0 dependency risks", "# coverage", "# coverage on new code", "# duplication",
		"# duplication on new code", "no data about coverage", "no data about duplication", "no coverage information",
		"no duplication information", "see analysis details on sonarqube", "see analysis details on sonarqube cloud",
		"see analysis details on sonarcloud",
	},
}
