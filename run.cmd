@echo off
rem The Windows form of ./run: sets up a private Python environment on first use, then runs Parse Workbench.
rem WORKBENCH_VENV names the environment's folder, and PYTHON the interpreter to build it with.
setlocal
set "root=%~dp0"
set "venv=%root%.venv"
if defined WORKBENCH_VENV set "venv=%WORKBENCH_VENV%"
set "extras="
set "stamp=%venv%\ready.toml"
if "%~1"=="test" set "extras=[dev]"
if "%~1"=="test" set "stamp=%venv%\ready-to-test.toml"

rem The stamp is a copy of pyproject.toml, written last, so a change or an interrupted set-up is noticed.
fc /b "%root%pyproject.toml" "%stamp%" >nul 2>&1
if errorlevel 1 call :install 1>&2 <nul || exit /b 1

if "%~1"=="test" goto test
"%venv%\Scripts\python.exe" -m workbench %*
exit /b

:test
cd /d "%root%"
for /f "tokens=1,*" %%a in ("%*") do "%venv%\Scripts\python.exe" -m pytest %%b
exit /b

:install
echo Setting up Parse Workbench in "%venv%". The first time, this takes a few minutes.
if not exist "%venv%\Scripts\python.exe" call :create || exit /b 1
"%venv%\Scripts\python.exe" -m pip install --editable "%root%.%extras%" || exit /b 1
copy /y "%root%pyproject.toml" "%venv%\ready.toml" >nul
copy /y "%root%pyproject.toml" "%stamp%" >nul
exit /b 0

:create
set "fits=import sys; sys.exit(sys.version_info[:2] not in [(3, n) for n in range(11, 15)])"
set "interpreter="
if defined PYTHON "%PYTHON%" -c "%fits%" >nul 2>&1 && set interpreter="%PYTHON%"
if not defined PYTHON for %%p in ("py -3.14" "py -3.13" "py -3.12" "py -3.11" python) do (
    if not defined interpreter %%~p -c "%fits%" >nul 2>&1 && set "interpreter=%%~p"
)
if not defined interpreter echo run: Python 3.11 to 3.14 is needed. Install it, or name it in PYTHON.& exit /b 1
%interpreter% "%root%scripts\check_system.py" || exit /b 1
%interpreter% -m venv "%venv%"
exit /b
