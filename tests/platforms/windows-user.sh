# shellcheck shell=bash
# Sourced by .ci/platforms, in a subshell. Tries the command as a Windows user would, and prints the score.

game="C:\\Program Files (x86)\\Turbine\\Asheron's Call"
drive=$WINEPREFIX/drive_c
home="$drive/users/Zoë $platform"
portal="$drive/Program Files (x86)/Turbine/Asheron's Call/Client_Portal.DAT"
fixture=$(realpath "$dat")
mkdir -p "${portal%/*}" "$home"
cp "$fixture" "$portal"
cp "$(folder_of "$platform")/bin/acmotion.exe" "$home"
cp tests/vectors/named/idle.scenario.jsonl "$home"
cd "$home" || exit

# Runs a line as Command Prompt does, with its own quoting.
prompt() {
  printf '@echo off\r\n%s\r\n' "$1" >typed.bat
  run_on "$platform" cmd /c typed.bat
}

# refused WORDS ARGUMENT...: it must exit with 2, and say those words.
refused() {
  acmotion "${@:2}" 2>error.txt
  [ $? = 2 ] && grep -F -- "$1" error.txt
}

slash='time --table 0x09000001 --style SwordCombat --motion SlashHigh'
timed() { grep 'seconds  *0.5000'; }
is_demo() { cmp "$1" "$out/demo.dat"; }

try_the_games_folder() { prompt "acmotion $slash --dat \"$game\"" | timed; }
try_the_file_in_another_letter_case() { prompt "acmotion $slash --dat \"${game^^}\\client_portal.dat\"" | timed; }
try_forward_slashes() { prompt "acmotion $slash --dat \"${game//\\//}/\"" | timed; }
try_a_backslash_before_the_closing_quote() { prompt "acmotion $slash --dat \"$game\\\"" | timed; }
try_a_backslash_before_the_closing_quote_and_more_options() {
  ! prompt "acmotion time --dat \"$game\\\" --all" 2>error.txt && grep 'backslash' error.txt
}
try_the_variable() { prompt "set ACMOTION_DAT=$game"$'\r\n'"acmotion $slash" | timed; }
try_the_variable_with_quotes() { prompt "set ACMOTION_DAT=\"$game\""$'\r\n'"acmotion $slash" | timed; }
try_a_folder_without_the_game() { refused 'the folder has no client_portal.dat' lint --dat 'C:\users'; }

try_a_scenario_from_notepad() {
  { printf '\xEF\xBB\xBF' && sed 's/$/\r/' idle.scenario.jsonl; } >notepad.jsonl
  prompt "acmotion replay notepad.jsonl --dat \"$game\" --json > trace.jsonl" &&
    cmp trace.jsonl "$out/tests/vectors/named/idle.scenario.jsonl"
}

try_replacing_an_output() {
  acmotion bundle --dat "$game" --timing-only -o 'Zoë’s records.dat' && acmotion demo -o 'Zoë’s records.dat' &&
    is_demo 'Zoë’s records.dat' && ! compgen -G '.tmp*'
}
try_replacing_a_read_only_output() {
  : >locked.dat && prompt 'attrib +r locked.dat' && refused read-only demo -o locked.dat && [ ! -s locked.dat ] &&
    acmotion demo -o locked.dat --force && is_demo locked.dat
}
try_replacing_someone_elses_file() {
  echo notes >Notes.txt && refused --force demo -o NOTES.TXT && grep -x notes Notes.txt
}
try_replacing_the_games_file_in_another_letter_case() {
  refused 'also an input' bundle --dat "$game" --timing-only --force -o "${game,,}\\client_portal.dat" && cmp "$portal" "$fixture"
}

# Escape codes would show as rubbish in a file, or in a console that has no colour.
try_redirected_text() {
  prompt 'acmotion --help > text.txt'$'\r\n''acmotion replya 2>> text.txt'
  grep Usage: text.txt && grep error: text.txt && ! grep $'\e' text.txt
}
try_a_console_without_colour() {
  NO_COLOR=1 script --quiet --command "${wine_loader[$platform]@Q} acmotion.exe replya" console.txt </dev/null
  # Wine draws the console with codes of its own, so look only for those of colours, obeyed or not.
  grep error: console.txt && ! grep -P '\[[0-9;]*[1-9][0-9;]*m' console.txt
}

passed=0 tried=0
for trial in $(compgen -A function try_); do
  tried=$((tried + 1))
  if "$trial" >"$scratch/trial.txt" 2>&1; then
    passed=$((passed + 1))
  else
    echo "$platform failed $trial:" >&2
    cat "$scratch/trial.txt" error.txt >&2
  fi
  : >error.txt
done
echo "$passed of $tried user's trials"
[ $passed = $tried ]
