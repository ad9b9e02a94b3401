#!/bin/bash
# The usual home-made bar, written with care: one jq, and one git unless given --no-git.
IFS=$'\t' read -r model folder percent cost < <(jq -r '[
    .model.display_name, .workspace.current_dir,
    .context_window.used_percentage, .cost.total_cost_usd
] | @tsv')

git_part=
if [[ $1 != --no-git ]]; then
    status=$(git -C "$folder" --no-optional-locks status --porcelain --branch)
    branch=${status%%$'\n'*}
    branch=${branch#'## '}
    git_part=" | ${branch%%...*}"
    [[ $status == *$'\n'* ]] && git_part+='*'
fi

printf '\e[36m%s\e[0m | %s%s | ctx %s%% | $%.2f\n' \
    "$model" "${folder##*/}" "$git_part" "$percent" "$cost"
