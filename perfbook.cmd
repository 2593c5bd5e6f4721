@echo off
rem Builds what is stale, then runs the perfbook command.
setlocal
set DOTNET_NOLOGO=1
set DOTNET_CLI_TELEMETRY_OPTOUT=1

where /q dotnet
if errorlevel 1 (
    echo PerfBook needs the .NET 10 SDK, and 'dotnet' is not on the PATH. Install it from https://dot.net. 1>&2
    exit /b 2
)

pushd "%~dp0"
powershell -NoProfile -Command "$stamp = Get-Item 'artifacts/bin/PerfBook.Cli/release/built.stamp' -ErrorAction Ignore; if (-not $stamp -or (@(Get-ChildItem lib -Recurse -File) + @(Get-Item Directory.*, global.json) | Where-Object LastWriteTime -gt $stamp.LastWriteTime)) { exit 1 }"
if errorlevel 1 (
    echo Building PerfBook 1>&2
    dotnet build lib\PerfBook.Cli --disable-build-servers -v:q -clp:NoSummary 1>&2
    if errorlevel 1 (
        echo PerfBook did not build. It needs the .NET 10 SDK and, the first time, a network that reaches NuGet. 1>&2
        popd
        exit /b 2
    )
)
popd

dotnet "%~dp0artifacts\bin\PerfBook.Cli\release\PerfBook.Cli.dll" %*
exit /b %errorlevel%
