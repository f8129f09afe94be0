package redact

import "strings"

// usages are by program. A subcommand or a flag stands for the program where it means the same in all that have it.
var usages = byProgram([]programUsage{
	{"mysql mysqldump mysqladmin mysqlcheck mysqlimport mysqlpump mysqlsh mysqlshow mysqlbinlog mysqlslap mysql_upgrade", joinedTo("-p")},
	{"mariadb mariadb-dump mariadb-admin mariadb-check mariadb-import mariadb-upgrade mariabackup xtrabackup 7z 7za 7zz rar unrar", joinedTo("-p")},
	{"mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop mongofiles", after("-p")},
	{"cqlsh cypher-shell influx hdbsql beeline mydumper myloader rabbitmqadmin twine", after("-p")},
	{"sshpass", func(args []word) []span { return after("-p")(args[:min(len(args), 2)]) }}, // a later -p is that of ssh
	{"sqlcmd bcp osql isql tsql mosquitto_pub mosquitto_sub mosquitto_rr ipmitool zip unzip", after("-P")},
	{"ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldapcompare ldapmodrdn ldappasswd vsql", after("-w")},
	{"ldappasswd slappasswd", after("-s")},
	{"redis-cli valkey-cli keydb-cli redis-benchmark", after("-a")},
	{"snmpwalk snmpget snmpset snmpbulkwalk snmptrap", after("-c", "-A", "-X")},
	{"openssl", after("-k", "-K", "-hmac")},
	{"nuget", after("-k")},
	{"swaks", after("-ap")},
	{"db2", after("using")},
	{"login", after("-p")},

	{"curl", second(":", "-u", "--user", "-U", "--proxy-user")},
	{"curl", second("=", "-b", "--cookie")},
	{"etcdctl", second(":", "--user")},
	{"http https xh", second(":", "-a")},
	{"ab", second(":", "-A", "-P")},
	{"bundle", within("config", anyPair)},
	{"lftp", second(",", "-u")},
	{"smbclient rpcclient smbget", second("%", "-U", "--user")},
	{"sqlplus sqlldr rman expdp impdp dgmgrl", oracleLogin},

	{"mc mcli", operand("alias set", 4)},
	{"mc mcli", operand("host add", 4)},
	{"mc mcli", operand("user add", 3)},
	{"rabbitmqctl", operand("add_user", 2)},
	{"rabbitmqctl", operand("change_password", 2)},
	{"rabbitmqctl", operand("authenticate_user", 2)},
	{"vault bao", operand("login", 1)},
	{"vault bao", operand("unseal", 1)},
	{"redis-cli valkey-cli", lastIf(func(arg string) bool { return strings.EqualFold(arg, "auth") })},
	{"htpasswd mosquitto_passwd", lastIf(func(arg string) bool { return shortFlags().MatchString(arg) && strings.Contains(arg, "b") })},
	{"composer", lastIf(func(arg string) bool { return composerLogin().MatchString(arg) })},

	{"-u -U --user --username", besideUser},
	{"set", namedOperand},
})

var composerLogin = lazy(`^(?:http-basic|bearer|github-oauth|gitlab-token)\.`)

type programUsage struct {
	programs string
	usage    usage
}

func byProgram(table []programUsage) map[string][]usage {
	all := map[string][]usage{}
	for _, row := range table {
		for program := range strings.FieldsSeq(row.programs) {
			all[program] = append(all[program], row.usage)
		}
	}
	return all
}

// findInCommands locates the credentials in the commands that a text quotes.
func findInCommands(s string, prose bool) []span {
	var spans []span
	for at := 0; at < len(s); at++ {
		if !inKey(s[at]) {
			continue
		}
		program := keyAround(s, at)
		at = program.end
		ways := usages[s[program.start:program.end]]
		if len(ways) == 0 {
			continue
		}
		args := wordsAfter(s, program.end)
		for _, way := range ways {
			for _, found := range way(args) {
				found = unquoted(s, found)
				if value := s[found.start:found.end]; !standsIn(value, prose) && !isPath(value) && !variableName().MatchString(value) {
					spans = append(spans, found)
				}
			}
		}
	}
	return spans
}

var variableName = lazy(`^\$[a-z_]+$|^\$\d$`)
