use crate::support::Folder;

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let ran = Folder::new().judge(&["completions", shell]);
        ran.exits(0).says("stress").says("reference-cmd");
    }
}
